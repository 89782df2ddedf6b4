from urllib.parse import quote

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from ganbate.site.models import Invitation
from poker.models import group_of
from tests.poker.home_games.evening import Evening, post
from tests.support.tables import Member

pytestmark = pytest.mark.one_database
STRAYS = [*".,)!?;:]>*\"'", ").", "...", "\u2026", "\u3002", "\u00bb", " ", "\u200b", "\U0001f0cf"]


def test_every_link_opens_with_punctuation_after_it(ann, micro, clock, settings):
    settings.EMAIL_HOST = "127.0.0.1"
    evening = Evening(clock)
    invitation = Invitation.objects.create(uses=1, expires_at=clock.now.replace(year=2999))
    ann.user.refresh_from_db()
    user, token = str(ann.user.pk).encode(), default_token_generator.make_token(ann.user)
    links = [
        f"/invite/{invitation.secret}",
        f"/join/{group_of(evening.table).invitation}",
        post(evening.host, f"{evening.url}/seat-link").json()["link"],
        f"/accounts/reset/{urlsafe_base64_encode(user)}/{token}",
        micro.get_absolute_url(),
    ]
    for link in links:
        assert Member().get(link, follow=True).status_code == 200
        for stray in STRAYS:
            assert link.endswith(Member().get(link + quote(stray)).url), (link, stray)


def test_the_query_is_kept_and_a_name_may_end_in_a_dot(ann, guest):
    Member("ann.")
    assert guest.read("/players/ann.").json()["name"] == "ann."
    assert guest.get("/players/ann)?from=chat").url == "/players/ann?from=chat"


@pytest.mark.parametrize("path", ["/nowhere.", "/%2Fother.example.", "/%5Cother.example)"])
def test_nothing_leads_off_the_site_or_to_a_page_that_is_not_there(guest, path):
    assert guest.get(path).status_code == 404
