import pytest

from ganbate.serving.headers import without_unreadable_headers

CHROME = (
    b"text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,image/webp,image/apng,"
    b"*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"
)


def kept(*headers):
    return without_unreadable_headers({"headers": headers})["headers"]


def test_a_browsers_headers_are_kept():
    headers = [
        (b"accept", CHROME),
        (b"content-type", b"multipart/form-data; boundary=" + b"x" * 70),
        (b"cookie", b"csrftoken=a; sessionid=b"),
    ]
    assert kept(*headers) == headers


@pytest.mark.parametrize("name", [b"accept", b"content-type"])
@pytest.mark.parametrize(("copies", "length"), [(1, 16_000), (40, 400)])
def test_long_media_types_are_dropped_unread(monkeypatch, name, copies, length):
    monkeypatch.setattr("ganbate.serving.headers.parse_header_parameters", pytest.fail)
    assert kept(*[(name, b'a/b;q="' + b";" * length)] * copies) == []


@pytest.mark.parametrize("value", [b"\\" * 16_000, b"\\000", b"\0"])
def test_a_cookie_with_an_escape_is_dropped_and_its_neighbours_stay(value):
    assert kept((b"cookie", b'a=1; b="%s"; c=3' % value)) == [(b"cookie", b"a=1; c=3")]
