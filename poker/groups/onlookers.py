"""A table and its chat are drawn from memory, so their open pages are checked from time to time.

A group can lose a user in many ways that no table hears of, such as a merge or a claim.
"""

from typing import cast
from uuid import UUID

from ganbate.base.concurrency.threads import in_thread
from ganbate.live.audiences import reader_of
from ganbate.live.feeds import every_feed
from poker.felt import snapshots
from poker.tables import entry
from poker.tables.change import no_such_table

CHECK_SECONDS = 2


async def turn_out() -> None:
    following = [
        ((place.key, page.user_id), place, page)
        for name in ("table", "chat")
        for table_id, audience in reader_of(every_feed()[name]).audiences.items()
        if _may_be_private(cast(UUID, table_id))
        for place, page in audience.pages.items()
        if page.user_id
    ]
    if following:
        out = await in_thread(entry.no_longer_in)({who for who, _, _ in following})
        for who, place, page in following:
            if who in out:
                await page.refuse(place, no_such_table())


def _may_be_private(table_id: UUID) -> bool:
    latest = snapshots.latest_of(table_id)
    return latest is None or latest.table.is_private
