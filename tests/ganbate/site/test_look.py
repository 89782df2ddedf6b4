"""The name, logo, colour and contact line, and announcements."""

import re
from html import unescape
from io import BytesIO
from itertools import product

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, PngImagePlugin

from ganbate import environment
from ganbate.site import colours, current, logos
from ganbate.site.models import Announcement, Appearance
from tests.support.site import ROOT

SETTINGS = "/admin/venue/appearance/1/change/"
ANNOUNCEMENTS = "/admin/venue/announcement/"


def picture(size=(600, 300), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, "red").save(file := BytesIO(), kind, **options)
    return file.getvalue()


def save(boss, logo=None, **fields):
    upload = {"new_logo": SimpleUploadedFile("logo.png", logo)} if logo else {}
    page = boss.post(SETTINGS, {"accent": "#f2b632"} | upload | fields, follow=True)
    current.refresh()
    return page


def linked(page, start):
    return unescape(re.search(f'"({start}[^"]*)"', page.text)[1])


def test_the_name_is_everywhere_and_stays_text(guest, tables, settings):
    settings.GANBATE_SITE_NAME = 'Al\'s <b>"Club"'
    for path in ("/", "/responsible-play", "/nowhere", tables["Micro"].get_absolute_url()):
        page = guest.get(path)
        assert ("Ganbate" in page.text, '<b>"' in page.text) == (False, False)
        assert unescape(page.text).count(settings.GANBATE_SITE_NAME) >= 3
    assert guest.get(linked(page, "/venue/manifest")).json()["name"] == settings.GANBATE_SITE_NAME
    in_css = re.search(
        r'--site-name: "([\\0-9a-f]+)";', guest.get(linked(page, "/venue/theme")).text
    )
    assert "".join(chr(int(n, 16)) for n in in_css[1].split("\\")[1:]) == settings.GANBATE_SITE_NAME


@pytest.mark.parametrize("name", ["x" * 41, "Two\nlines"])
def test_an_unusable_name_stops_the_program(monkeypatch, name):
    monkeypatch.setenv("NAME", name)
    with pytest.raises(ImproperlyConfigured, match="NAME must be one line of at most 40"):
        environment.line("NAME", "Ganbate", 40)


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "P"), ("JPEG", "CMYK"), ("WEBP", "RGBA")])
def test_only_the_pixels_of_a_logo_are_served(boss, guest, kind, mode):
    (words := PngImagePlugin.PngInfo()).add_text("Comment", "<script>")
    save(boss, picture(kind=kind, mode=mode, pnginfo=words) + b"<script>" * 20_000)
    page = guest.get("/")
    logo = guest.get(url := linked(page, "/venue/logo"))
    assert f'og:image" content="http://testserver{url}"' in page.text
    assert (logo["Content-Type"], b"<script>" in logo.content) == ("image/png", False)
    assert "immutable" in logo["Cache-Control"]
    drawn = Image.open(BytesIO(logo.content))
    assert (drawn.size, drawn.getbbox()) == ((256, 256), (0, 64, 256, 192))


def centre_of(upload):
    return Image.open(BytesIO(logos.redraw(upload))).getpixel((128, 128))


@pytest.mark.parametrize(
    ("mode", "colour", "options", "drawn"),
    [
        ("I;16", 0x8080, {}, (128, 128, 128, 255)),
        ("I;16", 0x8080, {"transparency": 0}, (128, 128, 128, 255)),
        ("I;16", 0x8080, {"transparency": 0x8080}, (0, 0, 0, 0)),
        ("1", 1, {}, (255, 255, 255, 255)),
        ("L", 128, {"transparency": 128}, (0, 0, 0, 0)),
        ("LA", (255, 128), {}, (255, 255, 255, 128)),
        ("P", (255, 0, 0), {}, (255, 0, 0, 255)),
        ("CMYK", (0, 255, 255, 0), {"format": "JPEG"}, (255, 0, 0, 255)),
    ],
)
def test_a_logo_keeps_its_colours_in_any_mode(mode, colour, options, drawn):
    Image.new(mode, (40, 40), colour).save(file := BytesIO(), **{"format": "PNG"} | options)
    assert centre_of(file.getvalue()) == drawn


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", logos.FORMATS)
def test_a_logo_is_turned_upright_and_damaged_exif_does_not_spoil_it(kind):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "A camera"})
    whole = exif.tobytes()
    upright = Image.open(BytesIO(logos.redraw(picture((8, 4), kind, exif=whole))))
    assert upright.getbbox() == (64, 0, 192, 256)
    for length in range(len(whole)):
        assert centre_of(picture((8, 4), kind, exif=whole[:length]))[0] > 250


def test_a_logo_stays_until_it_is_removed(boss, guest):
    save(boss, picture((1, 2048)))
    save(boss, contact="Ask Al.")
    url = linked(guest.get("/"), "/venue/logo")
    assert guest.get(url).status_code == 200
    save(boss, remove_logo="on")
    assert "/venue/logo" not in guest.get("/").text
    gone = guest.get(url)
    assert (gone.status_code, "no-store" in gone["Cache-Control"]) == (404, True)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a PNG"),
        (lambda: picture(kind="GIF"), "not a PNG"),
        (lambda: picture()[:200], "damaged"),
        (lambda: picture((2049, 1)), "over 2,048 pixels"),
        (lambda: picture() + bytes(2**20), "over 1 MB"),
    ],
)
def test_an_unusable_logo_is_refused_and_nothing_typed_is_lost(boss, make, complaint):
    page = save(boss, make(), contact="Ask Al.")
    assert complaint in page.context["adminform"].form.errors["new_logo"][0]
    assert ("Ask Al." in page.text, Appearance.objects.exists()) == (True, False)


def test_every_accent_can_be_read():
    theme = dict(re.findall(r"--([\w-]+): (#\w{6});", (ROOT / "static/site/site.css").read_text()))
    assert round(colours.contrast("#ffffff", "#767676"), 2) == 4.54
    assert colours.readable(theme["gold"]) == theme["gold"]
    for channels in product(range(0, 256, 51), repeat=3):
        shade = colours.readable("#" + bytes(channels).hex())
        for dark in ("ground", "panel", "raised", "on-accent"):
            assert colours.contrast(shade, theme[dark]) >= 4.5


def test_a_dark_accent_is_lightened_and_the_operator_is_told(boss, guest):
    shade = re.search(r"pages show it as (#\w{6})", save(boss, accent="#000080").text)[1]
    assert f"--accent: {shade};" in guest.get(linked(guest.get("/"), "/venue/theme")).text
    assert "Write the colour like" in save(boss, accent="red;}").text
    assert guest.get("/venue/theme.css?accent=red;}").status_code == 400


def test_the_look_costs_a_page_no_query(boss, guest, django_assert_num_queries):
    save(boss, picture(), contact="<b>Write to al@club.example")
    announce(boss, "Hello")
    with django_assert_num_queries(0):
        page = guest.get("/coins")
        for path in ("/announcement", linked(page, "/venue/theme"), "/venue/manifest.json"):
            assert guest.get(path).status_code == 200
    assert '&lt;b&gt;Write to <a href="mailto:al@club.example">' in page.text


def announce(boss, text, minutes=60):
    boss.post(f"{ANNOUNCEMENTS}add/", {"text": text, "minutes": minutes})
    current.refresh()
    return Announcement.objects.latest("pk")


def showing(visitor):
    return (visitor.read("/announcement").json()["announcement"] or {}).get("text")


def test_the_newest_announcement_shows_until_it_ends(boss, ann, guest, clock):
    long = announce(boss, "<b>Friday")
    announce(boss, "Restart", minutes=5)
    assert (showing(guest), ann.follow("site")["announcement"]["text"]) == ("Restart", "Restart")
    clock.outage(301)
    assert "<p>&lt;b&gt;Friday</p>" in guest.get("/coins").text
    boss.post(ANNOUNCEMENTS, {"action": "end", "_selected_action": long.pk})
    current.refresh()
    assert (showing(guest), "Friday" in guest.get("/coins").text) == (None, False)


def test_a_closed_announcement_is_not_drawn_again(boss, guest):
    guest.cookies["closed_announcements"] = f"0.{announce(boss, 'Friday').pk}"
    assert "Friday" not in guest.get("/coins").text
    announce(boss, "Saturday")
    assert "Saturday" in guest.get("/coins").text
