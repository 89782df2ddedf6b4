import ifaddr
import pytest

from tests.poker.home_games.evening import Evening

pytestmark = pytest.mark.one_database
ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "tun0": "10.8.0.6",
    "eth0": "169.254.3.4",
    "wlan0": "192.168.1.20",
}


@pytest.fixture
def invitation(clock, settings, monkeypatch):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in ADAPTERS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    settings.ALLOWED_HOSTS = ["*"]
    evening = Evening(clock)

    def opened_at(host):
        page = evening.host.get(f"{evening.url}/invite", headers={"host": host})
        return page.context["link"].removesuffix(evening.link), "only on this computer" in page.text

    return opened_at


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "0.0.0.0", "[::1]"])
def test_a_host_at_the_server_itself_sends_the_networks_address(invitation, settings, host):
    settings.LISTENS_ON = "0.0.0.0"
    assert invitation(f"{host}:8000") == ("http://192.168.1.20:8000", False)


def test_an_address_that_works_elsewhere_is_kept_unless_there_is_a_public_one(invitation, settings):
    settings.LISTENS_ON = "0.0.0.0"
    assert invitation("den.local:8000") == ("http://den.local:8000", False)
    settings.GANBATE_PUBLIC_URL = "https://poker.example"
    assert invitation("127.0.0.1:8000") == ("https://poker.example", False)


def test_a_link_that_no_other_device_can_open_says_so(invitation, settings):
    assert invitation("127.0.0.1:8000") == ("http://127.0.0.1:8000", True)
    settings.LISTENS_ON, settings.ALLOWED_HOSTS = "0.0.0.0", ["127.0.0.1"]
    assert invitation("127.0.0.1:8000") == ("http://127.0.0.1:8000", True)
