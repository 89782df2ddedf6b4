"""A month's hands, judged one by one as they were played."""

from collections.abc import Sequence
from dataclasses import dataclass

from moderation.signals.hands import SettledHand
from moderation.signals.judgement import Finding
from moderation.signals.matchups import Matchup, matchups_in, matchups_in_sit_and_go
from moderation.signals.watch import Watch
from tests.simulators.dumping.grants import Grant
from tests.simulators.dumping.month import Game, Month
from tests.simulators.dumping.people import Person
from tests.simulators.dumping.schemes import Plot
from tests.simulators.dumping.tables import SitAndGo


@dataclass(frozen=True)
class Outcome:
    hands: int
    # Honest accounts, and pairs of them that were dealt into a hand together.
    accounts: int
    met: int
    # A planted pair is found if it was ever flagged, the right way round, however little it passed.
    found: list[Plot]
    missed: list[Plot]
    # For each planted ring, whether one finding held every one of its pairs.
    whole: list[bool]
    # By giver and taker: two honest accounts; and a dumper with anyone but their partner.
    accused: dict[tuple[Person, Person], Finding]
    bystanders: dict[tuple[Person, Person], Finding]


def scan(month: Month) -> Outcome:
    watch = Watch()
    for person in month.people:
        watch.introduce(person.id, f"{person.kind} {person.id}", person.joined_at, person.home)
    for event in month.events:
        if not isinstance(event, Grant):
            watch.see(_matchups(event))
        elif event.is_savings:
            watch.purse(event.account).correct(event.amount)
        else:
            watch.purse(event.account).grant(event.amount, event.at)
    flagged, plots = watch.flagged(), month.plots
    partners = [{plot.giver, plot.taker} for plot in plots]
    wrong = {
        (month.people[giver], month.people[taker]): finding
        for (giver, taker), finding in flagged.items()
        if {giver, taker} not in partners
    }
    accused = {pair: wrong[pair] for pair in wrong if {each.id for each in pair} <= month.honest}
    return Outcome(
        hands=sum(isinstance(event, SettledHand) for event in month.events),
        accounts=len(month.honest),
        met=sum(a < b and {a, b} <= month.honest for a, b in watch.tallies.pairs),
        found=[plot for plot in plots if (plot.giver, plot.taker) in flagged],
        missed=[plot for plot in plots if (plot.giver, plot.taker) not in flagged],
        whole=[_is_whole(ring, plots, watch) for ring in {p.ring for p in plots} if ring],
        accused=accused,
        bystanders={pair: wrong[pair] for pair in wrong if pair not in accused},
    )


def _is_whole(ring: int, plots: Sequence[Plot], watch: Watch) -> bool:
    pairs = {(plot.giver, plot.taker) for plot in plots if plot.ring == ring}
    found = (watch.rings[pair] for pair in pairs if pair in watch.rings)
    return any(pairs <= {link.direction for link in each.links} for each in found)


def _matchups(event: Game) -> list[Matchup]:
    if isinstance(event, SitAndGo):
        return matchups_in_sit_and_go(event.key, event.at, event.entry, event.entrants)
    return matchups_in(event)
