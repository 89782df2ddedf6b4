"""Play at real tables for the scan to find, and staff to review it."""

from django.contrib.auth.models import Group

from moderation.apps import GROUP
from moderation.models import Case, Pair
from moderation.scanning import scan
from tests.support.tables import Member, to_act
from wallet.amounts import COIN

QUEUE = "/admin/moderation/case/"


def moderator(name):
    member = Member(name)
    member.user.is_staff = True
    member.user.save()
    member.user.groups.add(Group.objects.get(name=GROUP))
    return member


def decide(member, case, verdict, *accounts, note="Looked at the hands.", **fields):
    case.refresh_from_db()
    sent = {"revision": case.revision, "accounts": [each.user.pk for each in accounts]}
    response = member.post(
        case.get_absolute_url(), sent | {"verdict": verdict, "note": note} | fields
    )
    case.refresh_from_db()
    return response


def totals(giver, taker):
    return Pair.objects.get(giver=giver.user, taker=taker.user).play.all_time


def knock_out(tables, clock, *pair):
    """They check to the river, shove and call, until one is broke. Gives the other."""
    while (least := min(member.balance for member in pair)) >= 4_000 * COIN:
        stakes = (tables[name] for name in ("High", "Mid", "Micro"))
        table = next(each for each in stakes if least >= each.buy_in_range[0])
        duel = Duel(table, clock, *pair)
        duel.deal()
        while member := to_act(table, *pair):
            state = member.state(table)
            legal = state["you"]["legal"]
            if len(state["boards"][0]) == 5 and legal["check"]:
                member.act(table, "raise", f"{legal['maxRaiseTo'] / 100:.2f}")
            else:
                member.act(table, "check" if legal["check"] else "call")
        for member in pair:
            member.do(table, "leave")
    return max(pair, key=lambda member: member.balance)


class Duel:
    """Two at one table. Between calls, a hand has just settled or none has been dealt."""

    def __init__(self, table, clock, giver, taker):
        self.table, self.clock, self.giver, self.taker = table, clock, giver, taker
        for member in (giver, taker):
            member.do(table, "sit")

    def _turn(self):
        return to_act(self.table, self.giver, self.taker)

    def deal(self):
        for _ in range(10):
            if self._turn():
                return
            self.clock.wait(2.5)
        raise AssertionError("No hand was dealt.")

    def fold(self, hands=1):
        """Whoever is first to act gives up the small blind."""
        for _ in range(hands):
            self.deal()
            self._turn().act(self.table, "fold")

    def dump(self):
        """The giver raises all but one big blind, and folds for the rest."""
        you = self.giver.state(self.table)["you"]
        if self.giver.state(self.table)["seats"][you["seat"]]["stack"] <= self.table.big_blind:
            self.giver.do(self.table, "top-up", amount="10000")
        self.deal()
        if self._turn() is self.taker:
            self.taker.act(self.table, "call")
        self._raise(self.giver, keeping=self.table.big_blind)
        self._raise(self.taker, keeping=0)
        self.giver.act(self.table, "fold")

    def _raise(self, member, keeping):
        most = member.state(self.table)["you"]["legal"]["maxRaiseTo"]
        member.act(self.table, "raise", f"{(most - keeping) / 100:.2f}")

    def dump_until_flagged(self):
        for _ in range(3):
            self.dump()
            scan()
            if case := Case.objects.filter(giver=self.giver.user, taker=self.taker.user).first():
                return case
        raise AssertionError("Three dumped stacks opened no case.")
