import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.core.management.base import CommandError, SystemCheckError

from ganbate import environment
from ganbate.serving import preflight


@pytest.mark.parametrize(("text", "seconds"), [("", 25), ("0", 0), (" 0.25 ", 0.25)])
def test_a_duration_may_be_a_fraction_or_zero(monkeypatch, text, seconds):
    monkeypatch.setenv("POKER_ACTION_SECONDS", text)
    assert environment.seconds("POKER_ACTION_SECONDS", 25) == seconds


@pytest.mark.parametrize("text", ["-1", "soon", "nan", "inf", "1e30"])
def test_a_bad_duration_is_named(monkeypatch, text):
    monkeypatch.setenv("POKER_ACTION_SECONDS", text)
    with pytest.raises(ImproperlyConfigured, match="POKER_ACTION_SECONDS"):
        environment.seconds("POKER_ACTION_SECONDS", 25)


def test_a_switch_is_on_off_or_an_error(monkeypatch):
    for text, value in {"": False, "0": False, "off": False, "1": True, "True": True}.items():
        monkeypatch.setenv("SWITCH", text)
        assert environment.flag("SWITCH") is value
    monkeypatch.setenv("SWITCH", "maybe")
    with pytest.raises(ImproperlyConfigured):
        environment.flag("SWITCH")


@pytest.mark.parametrize("url", ["mysql://u:hunter2@db/x", "postgresql://u:hunter2@db:port/x"])
def test_a_bad_url_is_named_without_its_password(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL must look like") as error:
        environment.service_urls()
    assert "hunter2" not in str(error.value)


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    read = environment.stored_secret_key.__wrapped__
    assert read(tmp_path) == read(tmp_path)
    [file] = tmp_path.iterdir()
    assert (file.stat().st_mode & 0o077, len(read(tmp_path)) > 50) == (0, True)


def test_the_deploy_check_fails_with_bots(settings):
    settings.GANBATE_RATE_LIMITS = 1
    call_command("check", "--deploy")
    settings.CASINO_ALLOW_POKER_BOTS = True
    with pytest.raises(SystemCheckError, match=r"poker\.E001"):
        call_command("check", "--deploy")


def test_the_deploy_check_minds_the_rate_limits():
    with pytest.raises(SystemCheckError, match=r"ganbate\.E001"):
        call_command("check", "--deploy")


@pytest.mark.parametrize("host", ["0.0.0.0", "[::]", "10.0.0.5", "poker.internal"])
def test_a_site_that_a_proxy_reaches_over_the_network_must_name_it(settings, monkeypatch, host):
    preflight.check_proxy(host)
    settings.SECURE_SSL_REDIRECT = True
    for local in ("127.0.0.1", "[::1]", "localhost"):
        preflight.check_proxy(local)
    with pytest.raises(CommandError, match="set GANBATE_TRUSTED_PROXIES"):
        preflight.check_proxy(host)
    monkeypatch.setenv("GANBATE_TRUSTED_PROXIES", "10.0.0.1")
    preflight.check_proxy(host)


def test_a_key_that_is_set_takes_over_from_the_stored_one(tmp_path, monkeypatch):
    stored = environment.stored_secret_key.__wrapped__(tmp_path)
    assert environment.earlier_secret_keys("", tmp_path) == []
    monkeypatch.setenv("GANBATE_SECRET_KEY", "new")
    assert environment.earlier_secret_keys("", tmp_path) == [stored]
    assert environment.earlier_secret_keys("old", tmp_path) == ["old", stored]
    (tmp_path / "secret_key").unlink()
    assert environment.earlier_secret_keys("new", tmp_path) == []
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("read", "good", "bad"),
    [
        (environment.scale, {"": 1, "on": 1, "off": 0, "0": 0, "2.5": 2.5}, "-1 nan inf lots"),
        (
            environment.origin,
            {"": "", "HTTPS://Poker.example:443/": "https://poker.example"},
            "a.example https://a/room ftp://a https://u:p@a https://a:99999 http://[::1::]",
        ),
        (lambda name: environment.networks(name, ""), {"": []}, "proxy 10.0.0.0/33"),
        (environment.mail_server, {}, "mail.example imap://a smtp://a:port smtp://"),
    ],
)
def test_a_setting_is_read_or_named(monkeypatch, read, good, bad):
    for text, value in good.items():
        monkeypatch.setenv("SETTING", text)
        assert read("SETTING") == value
    for text in bad.split():
        monkeypatch.setenv("SETTING", text)
        with pytest.raises(ImproperlyConfigured, match="SETTING must"):
            read("SETTING")


@pytest.mark.parametrize(
    ("url", "parts"),
    [
        ("postgres://u:p%40+s@[::1]:5/a+b", ["u", "p@+s", "::1", 5, "a+b"]),
        ("postgresql://u@%2Frun%2Fpg/x?sslmode=require", ["u", "", "/run/pg", "", "x"]),
        ("postgresql://u:p%40@h?service=s", ["u", "p@", "h", "", ""]),
    ],
)
def test_the_database_url_is_read_as_postgresql_reads_it(url, parts):
    config = environment.database(url)
    assert [config[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")] == parts
