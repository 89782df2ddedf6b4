"""The signals of chip dumping. Pure: hands and the time come in as arguments.

A scan takes each settled hand once, oldest first, through four steps:

1. `matchups_in(SettledHand.from_record(record, key))`, or `matchups_in_sit_and_go(...)` for a
   finished Sit & Go, gives a `Matchup` for each ordered pair of people who were there: what the
   giver lost to the taker, and any senseless decision (`Tell`). Bots and void hands give none.
2. `Tallies.add(matchups)` adds them, in place, to a `PairTally` for each (giver, taker) and an
   `AccountTally` for each account. These are small dataclasses of bounded size that msgspec can
   store, so a scan loads into `Tallies` only those that its hands touch. To show or index them,
   read `all_time` and `recent(now)`, which are `Totals`.
3. `judge(...)` gives a `Finding` or None. It is worth asking for each matchup that `matters`. Its
   context is the taker's `TOP_GIVERS` other givers, by `all_time.net`. When the giver `is_new`,
   judge those others again too: a funnel shows only once several accounts have drained.
4. `link_between(...)` gives a `Link` where the giver has lost much of its wealth to the taker, and
   `ring_around(link, ...)` a `Ring` if the links joined to it add up. Wealth is kept in each
   account's `Purse`, which the scan tells of every grant before the account's next hand.

When staff decide on a pair, keep its `all_time`. Let it back only if it is flagged with those
totals as the giver's `decided`, which leaves out all that staff have seen.
"""
