"""What a guest can do on the rest of the site, and what needs an account."""

import pytest


@pytest.mark.parametrize("path", ["/", "/poker", "/home-games", "/notices", "/updates"])
def test_pages_show_a_guest_their_nickname_and_no_wallet(evening, path):
    page = evening.host.get(path)
    assert page.status_code == 200
    assert "Hana" in page.text
    assert "Wallet" not in page.text.replace(">Wallet</a>", "")
