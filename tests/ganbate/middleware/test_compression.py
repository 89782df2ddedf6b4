import gzip
import re
import zlib
from urllib.parse import urljoin

import pytest
from asgiref.sync import async_to_sync
from django.http import StreamingHttpResponse
from django.templatetags.static import static

from ganbate import settings as site_settings
from ganbate.middleware.compression import PageMiddleware
from tests.support.site import ROOT

pytestmark = pytest.mark.one_database
GZIP = {"accept-encoding": "gzip, deflate, br"}
SHEET = "/static/site/site.css"
# In a page, a style sheet and a module.
NEEDS = re.compile(
    r"""(?:href|src)="(/static/[^"#]+)|url\(["']?([\w./-]+)"""
    r"""|(?:from |import |import\(|new URL\()"([\w./-]+\.js)"""
)


@pytest.fixture(autouse=True)
def as_a_site_serves_them(settings):
    settings.STORAGES = site_settings.STORAGES
    settings.WHITENOISE_AUTOREFRESH = False


def test_a_first_visit_to_a_table_takes_under_150_kb(ann, micro):
    ann.do(micro, "sit")
    sizes, waiting = {}, [micro.get_absolute_url()]
    while waiting:
        response = ann.get(path := waiting.pop(), headers=GZIP)
        assert response.status_code == 200, path
        sizes[path] = len(body := response.getvalue())
        if response.get("Content-Encoding") == "gzip":
            body = gzip.decompress(body)
        else:
            assert len(gzip.compress(body)) > 0.95 * len(body), f"{path} is worth compressing"
        text = body.decode()
        needed = {urljoin(path, "".join(found)) for found in NEEDS.findall(text)}
        waiting += needed - sizes.keys()
    some = ("site/site.css", "poker/felt/commands.js", "site/ticker.js")
    assert set(map(static, some)) <= sizes.keys()
    assert sum(sizes.values()) < 150_000


@pytest.mark.parametrize("headers", [GZIP, {}])
def test_a_static_file_is_the_same_either_way_and_is_sent_once(guest, headers):
    first = guest.get(SHEET, headers=headers)
    body = first.getvalue()
    assert int(first["Content-Length"]) == len(body)
    assert (gzip.decompress(body) if headers else body) == (ROOT / SHEET[1:]).read_bytes()
    for asked in ({"if-none-match": first["ETag"]}, {"if-modified-since": first["Last-Modified"]}):
        again = guest.get(SHEET, headers=headers | asked)
        assert (again.status_code, again.getvalue()) == (304, b"")
        assert (again["ETag"], again["Vary"]) == (first["ETag"], "Accept-Encoding")
    assert guest.get(SHEET, headers=headers | {"if-none-match": 'W/"old"'}).status_code == 200


@pytest.mark.parametrize("headers", [GZIP, {}])
def test_a_range_counts_the_bytes_of_the_whole_answer(guest, headers):
    whole = guest.get(SHEET, headers=headers)
    part = guest.get(SHEET, headers=headers | {"range": "bytes=0-9"})
    assert (part.status_code, part.getvalue()) == (206, whole.getvalue()[:10])
    assert part.get("Content-Encoding") == whole.get("Content-Encoding")


def test_a_page_is_padded_so_that_its_length_tells_little(guest):
    pages = [guest.get("/coins", headers=GZIP).content for _ in range(10)]
    assert len(set(map(gzip.decompress, pages))) == 1 < len(set(map(len, pages)))


def test_a_download_is_one_gzip_stream_and_each_piece_leaves_before_the_next_is_made(rf):
    made = []

    async def pieces():
        for number in range(3):
            made.append(f"hand {number}\n".encode() * 100)
            yield made[-1]

    async def read(response):
        unpacker, text = zlib.decompressobj(wbits=31), b""
        async for packed in response:
            text += unpacker.decompress(packed)
            assert text == b"".join(made)
        return unpacker.eof, len(made)

    middleware = PageMiddleware(lambda _: StreamingHttpResponse(pieces()))
    assert async_to_sync(read)(middleware(rf.get("/", headers=GZIP))) == (True, 3)
