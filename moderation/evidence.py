"""A settled hand with all its cards up. Nothing else shows staff a card that was not shown."""

from django.http import HttpResponse

from ganbate.accounts.access import PlayerRequest
from ganbate.base.admin import note_in_history
from ganbate.base.refusals import ForbiddenError, NotFoundError
from moderation.models import Case
from poker.archive.hand_page import replayer
from poker.models import Hand


def show(request: PlayerRequest, case: Case, hand_id: int) -> HttpResponse:
    public = Hand.objects.filter(table__is_private=False).select_related("table")
    hand = public.defer("table__state").filter(pk=hand_id).first()
    dealt_in = {player.person.id for player in hand.load().players} if hand else set()
    accused = {case.giver_id, case.taker_id, case.player_id}
    if case.name:
        accused = {account.pk for account in case.accounts()}
    if hand is None or not (hand.pk == case.hand_id or accused & dealt_in):
        raise NotFoundError("no_such_hand", "This case has no such hand.")
    if request.user.pk in dealt_in and not request.user.is_superuser:
        raise ForbiddenError("own_hand", "You played in this hand, so another must review it.")
    seen = hand.seen_by(None).with_all_cards_up()
    page = replayer(request, hand, seen, "moderation/evidence.html", case=case)
    case.looks.create(moderator=request.user, hand=hand)
    note_in_history(request.user.pk, hand, "Saw every card.", f"To review case {case.pk}.")
    return page
