import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.test import Client

from ganbate import settings as site_settings
from ganbate.serving import static_files
from tests.support.site import ROOT

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.one_database]


@pytest.fixture
def start(settings, tmp_path):
    """Starts a site whose page.js imports a module with these words, and returns a browser."""
    (sources := tmp_path / "sources").mkdir()
    (sources / "page.js").write_text('import { words } from "./words.js";\n')
    settings.STATICFILES_DIRS = [sources]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATIC_VERSIONS = tmp_path / "static"
    settings.WHITENOISE_AUTOREFRESH = False

    def start(words):
        (sources / "words.js").write_text(words)
        settings.STORAGES = site_settings.STORAGES
        return Client(headers={"accept": "application/json"})

    return start


def test_a_module_and_what_it_imports_are_kept_for_good(start):
    browser = start("one")
    page = browser.get(static("page.js"))
    [name] = re.findall(r'"\./(.+)"', page.getvalue().decode())
    words = browser.get(f"/static/{name}")
    assert words.getvalue() == b"one"
    assert all("immutable" in each["Cache-Control"] for each in (page, words))
    assert browser.get("/static/words.js")["Cache-Control"] == "max-age=0, public"


def test_an_upgrade_keeps_the_version_before_it_and_no_other(start):
    links = []
    for words in ("one", "two", "three"):
        browser = start(words)
        links.append(static("page.js"))
    assert [browser.get(link).status_code for link in links] == [404, 200, 200]
    assert browser.get("/static/words.js").getvalue() == b"three"


def test_going_back_serves_the_earlier_files(start):
    for words in ("one", "two", "one"):
        assert start(words).get("/static/words.js").getvalue() == words.encode()


def test_processes_that_start_together_collect_once(start, monkeypatch):
    start("one")
    collected, collect = [], static_files._collect
    monkeypatch.setattr(static_files, "_collect", lambda to: collected.append(collect(to)))
    with ThreadPoolExecutor(4) as threads:
        links = set(threads.map(lambda _: static_files.storage().url("page.js"), range(4)))
    assert (len(collected), links) == (1, {static("page.js")})


def test_what_a_killed_start_left_is_not_served(start, settings):
    start("one")
    name = static("words.js").removeprefix("/static/")
    [version] = settings.STATIC_VERSIONS.glob("*/")
    (version / name).write_text("o")
    version.rename(version.with_name("draft"))
    assert start("one").get(f"/static/{name}").getvalue() == b"one"


def test_without_a_folder_to_write_to_the_files_are_served_plain(start, settings):
    settings.STATIC_VERSIONS.write_text("not a folder")
    browser = start("one")
    assert static("words.js") == "/static/words.js"
    assert browser.get("/static/words.js").getvalue() == b"one"


def test_no_script_is_named_without_its_hash():
    """A module that a page loaded under two names would run twice."""
    scripts = "".join(path.read_text() for path in (ROOT / "static").rglob("*.js"))
    named = re.findall(r"""([\w./-]+\.js)["'`]""", scripts)
    assert "./commands.js" in named
    assert [url for *_, url in re.findall(static_files.SCRIPT_NAMED[0], scripts)] == named


def test_every_file_that_a_template_names_exists():
    """On a running site, the page of one that did not would fail."""
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    names = set(re.findall(r"""{% static ['"](.+?)['"]""", templates))
    assert "site/site.css" in names
    assert [name for name in names if not finders.find(name)] == []
