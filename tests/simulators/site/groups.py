"""The simulator's groups: what their members do to them, and what must hold of them."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from random import Random

from django.utils import timezone

from ganbate.accounts.models import User
from poker.groups import claims, door, members, merging, nights
from poker.groups.change import GroupChange, changing_group
from poker.models import Claim, Door, Game, Group, Member, Night, Role, Table, Tournament
from poker.rules.room.state import Spec
from poker.seasons import organising, owed
from poker.seasons.recording import Recorder
from poker.tools.settle_up.arithmetic import Player
from tests.simulators.site.world import require

UNFINISHED = Night.objects.filter(ended_at=None)


def first_night(people: Sequence[User], wanted: Spec | Tournament) -> Game:
    """Of a new group, which the first of them owns and the others join."""
    maker, *others = people
    owner = nights.found_group(maker, maker.shown_name, wanted.name, is_shown=False)
    with changing_group(owner.group_id) as change:
        game = nights.add(change, owner, wanted)
    for user in others:
        door.join(owner.group.invitation, user, user.shown_name)
    return game


def play_again(dice: Random) -> bool:
    """Whether the group of the latest game to end was big enough to."""
    ended = Night.objects.filter(kind=Night.Kind.CASH, ended_at__isnull=False)
    if (
        night := ended.exclude(group__in=UNFINISHED.values("group"))
        .order_by("ended_at", "pk")
        .last()
    ):
        present = list(night.group.members.filter(removed_at=None, user__is_active=True))
        if len(present) >= 6 and (user := dice.choice(present).user):
            nights.play_again(night, user)
            return True
    return False


class Deeds:
    """What someone in a group with a game on may try. Any of these may be refused."""

    def __init__(self, group: Group, users: Sequence[User], dice: Random) -> None:
        self.group, self.dice, self.stranger = group, dice, dice.choice(users)
        self.guest = dice.choice([user for user in users if user.is_guest])

    def weights(self) -> dict[Callable[[], object], float]:
        link, group = self.group.invitation, self.group
        return {
            lambda: door.join(link, self.stranger, self.stranger.shown_name): 3,
            self.claim: 3,
            lambda: claims.come_back(self.guest.pk): 1,
            lambda: nights.catch_up(group.pk): 1,
            self.order: 10,
        }

    def claim(self) -> None:
        guests = self.group.members.filter(is_guest=True, removed_at=None)
        if member := self.dice.choice([*guests] or [None]):
            gone = timezone.now() - timedelta(minutes=5)
            guests.filter(pk=member.pk).update(seen_at=gone, visited_at=gone)
            door.join(self.group.invitation, self.guest, member.name, is_claim=True)

    def order(self) -> None:
        dice = self.dice
        with changing_group(self.group.pk) as change:
            present = list(change.group.members.filter(removed_at=None))
            joined = [each for each in present if each.user_id]
            by = dice.choices(joined, [1 + 10 * each.role for each in joined])[0]
            other, third = (dice.choice(present) for _ in range(2))
            knock = getattr(change.group.knocks.first(), "pk", 0)
            orders: dict[Callable[[], object], float] = {
                lambda: door.admit(change, by, knock): 20 * bool(knock),
                lambda: members.set_door(change, by, dice.choice(Door.values)): 1,
                lambda: members.remove(change, by, other): 0.5,
                lambda: members.set_role(change, by, other, dice.choice([*Role])): 1,
                lambda: members.set_regular(change, by, other, dice.random() < 0.8): 2,
                lambda: members.rename(change, by, other, f"name{dice.randrange(50)}"): 2,
                lambda: merging.merge(change, by, other, third): 2,
                lambda: dice.choice([claims.confirm, claims.undo])(change, other): 2,
                lambda: self.record(by, other, third): 2,
                lambda: owed.settle(by, None, None): 1,
                lambda: organising.end(organising.this_season(by.group_id), {}): 0.5,
                lambda: self.plan(change, by): 0.1,
            }
            dice.choices([*orders], [*orders.values()])[0]()

    def record(self, by: Member, *two: Member) -> None:
        won = self.dice.randrange(100_00)
        names = [*(each.name for each in two), f"cousin{self.dice.randrange(3)}"]
        outs = (100_00 + won, 100_00 - won, 100_00)
        players = [Player(name, (100_00,), out) for name, out in zip(names, outs, strict=True)]
        Recorder(by, "").record(players, timezone.localdate(), "")

    def plan(self, change: GroupChange, by: Member) -> None:
        last = change.group.nights.filter(kind=Night.Kind.CASH).order_by("made_at", "pk").last()
        if last and len(change.nights) < 2:
            soon = nights.When(timezone.now() + timedelta(seconds=20))
            nights.add(change, by, nights.same_terms(last), soon)


def deed(users: Sequence[User], dice: Random) -> Callable[[], object]:
    playing = Group.objects.filter(pk__in=UNFINISHED.values("group")).order_by("invitation")
    if not playing:
        return lambda: None
    weights = Deeds(dice.choice(playing), users, dice).weights()
    return dice.choices([*weights], [*weights.values()])[0]


def check() -> None:
    """`audit` has the sums."""
    for group in Group.objects.filter(pk__in=UNFINISHED.values("group")):
        owners = group.members.filter(role=Role.OWNER, removed_at=None)
        require(owners.count() == 1, "a group has no owner, or several")
    closed = Table.objects.filter(status="closed").values("pk")
    ended = Tournament.objects.exclude(ended_at=None).values("pk")
    played = Night.objects.exclude(kind=Night.Kind.RECORDED)
    over = played.filter(pk__in=closed) | played.filter(pk__in=ended)
    require({*over} == {*played.exclude(ended_at=None)}, "a night and its game end apart")
    for night in UNFINISHED.filter(kind=Night.Kind.CASH):
        state = Table.objects.get(pk=night.pk).load()
        rows = {member.pk: member for member in night.group.members.all()}
        require(state.home_game.host.member == night.host_id, "a night has two hosts")
        for seat in state.seats:
            member = rows[seat.person.member or 0]
            require(seat.person == member.person, "a seat is not its member's")
            require(bool(seat.dismissed_at or not member.removed_at), "a removed member plays on")


def counts() -> dict[str, int]:
    return {
        "later nights": Night.objects.count() - Group.objects.count(),
        "recorded nights": Night.objects.filter(kind=Night.Kind.RECORDED).count(),
        "claims that stand": Claim.objects.count(),
        "merges": Member.objects.exclude(merged_into=None).count(),
    }
