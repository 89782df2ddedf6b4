"""The feeds that tell any page how the site and the visitor's own account stand."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from django.template.loader import render_to_string

from ganbate.account_pages.suspended import why_suspended
from ganbate.base import topics
from ganbate.base.db import long_lists
from ganbate.base.http import Request, require_valid
from ganbate.base.refusals import AccountNeededError, ForbiddenError, RefusalError
from ganbate.live.feeds import Feed, Fragments, OwnFeed, State
from ganbate.notices import inbox
from ganbate.site import current, membership
from poker.clocks import outages, presence
from poker.tables.in_play import coins_in_play
from wallet import ledger, refills
from wallet import views as wallet
from wallet.models import Account


class SiteNews(NamedTuple):
    announcement: dict[str, object] | None
    clocks_run: bool


class SiteFeed(Feed[bool, SiteNews]):
    """The key is whether the visitor may read announcements."""

    recheck_seconds = 1
    draws_from_memory = True

    def enter(self, request: Request) -> bool:
        return membership.may_read_announcements(request)

    def read(self, keys: Collection[bool]) -> Mapping[bool, SiteNews]:
        clocks_run, showing = outages.clocks_are_running(), current.announcement_json()
        return {key: SiteNews(showing if key else None, clocks_run) for key in keys}

    def draw(self, request: Request, key: bool, state: SiteNews) -> Fragments:
        return {"announcement": state.announcement, "clocksRun": state.clocks_run}


# Each notice's id, whether it was read, and its cause.
Inbox = set[tuple[int, bool, str]]


class NoticesFeed(OwnFeed[Inbox]):
    def enter(self, request: Request) -> int:
        if why := why_suspended(request):
            raise ForbiddenError("suspended", why)
        return super().enter(request)

    def read(self, keys: Collection[int]) -> Mapping[int, Inbox]:
        found: dict[int, Inbox] = defaultdict(set)
        for row in inbox.unread_or_ending(keys).values_list("user", "pk", "read", "cause"):
            found[row[0]].add(row[1:])
        return {key: found[key] for key in keys}

    def topics(self, key: int, state: Inbox) -> Iterable[str]:
        return [topics.of_user(key), *(cause for *_, cause in state if cause)]

    def draw(self, request: Request, key: int, state: Inbox) -> Fragments:
        assert request.user.is_authenticated
        return {"name": request.user.shown_name, **inbox.for_page(key, is_empty=not state)}

    def note_presence(self, key: int, user_id: int) -> None:
        presence.signal(None, user_id)


class CoinsFeed(OwnFeed[State]):
    def enter(self, request: Request) -> int:
        if request.user.is_authenticated and request.user.is_guest:
            raise AccountNeededError
        return super().enter(request)


class BalanceFeed(CoinsFeed[int]):
    draws_from_memory = True

    def read(self, keys: Collection[int]) -> Mapping[int, int]:
        wallets = Account.objects.filter(owner__in=long_lists.numbers(keys))
        found = dict(wallets.values_list("owner", "balance"))
        return found | {key: ledger.wallet_of(key).balance for key in keys if key not in found}

    def draw(self, request: Request, key: int, state: int) -> Fragments:
        return {"balance": render_to_string("wallet/balance.html", {"balance": state})}


class WalletFeed(CoinsFeed[tuple[object, ...]]):
    rest_seconds, recheck_seconds = 0.1, 3

    def read(self, keys: Collection[int]) -> Mapping[int, tuple[object, ...]]:
        found: dict[int, tuple[object, ...]] = {}
        for key in keys:
            account = ledger.wallet_of(key)
            found[key] = (account.entries.values_list("pk").order_by("pk").last(),)
            with suppress(RefusalError):
                found[key] += (held := coins_in_play(key), refills.offer(account, held))
        return found

    def draw(self, request: Request, key: int, state: tuple[object, ...]) -> Fragments:
        require_valid(form := wallet.PageForm(request.GET))
        context = wallet.statement(key, coins_in_play, form.cleaned_data["before"])
        return {"statement": render_to_string("wallet/statement.html", context, request)}
