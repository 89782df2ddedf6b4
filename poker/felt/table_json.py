"""The table state that programs read. docs/api.md describes it; add keys, and never remove one."""

from typing import Any

from poker.rules.engine import Legal
from poker.rules.room.games import GAMES
from poker.rules.room.prizes import prizes_after_rake
from poker.rules.room.state import Spec
from poker.rules.room.view import LastResult, SeatView, TableView, TournamentView, You


def spec_json(spec: Spec) -> dict[str, Any]:
    if limits := GAMES[spec.kind].chips.buy_in_range(spec):
        price: dict[str, Any] = {"minBuyIn": limits[0], "maxBuyIn": limits[1]}
    else:
        price = {"entry": spec.entry, "prizes": prizes_after_rake(spec.entry, spec.seat_count)}
    return {
        "id": spec.id,
        "name": spec.name,
        "kind": spec.kind,
        "smallBlind": spec.small_blind,
        "bigBlind": spec.big_blind,
        "variant": spec.variant_name,
        "ante": spec.ante,
        "anteBy": spec.ante_by,
        "seatCount": spec.seat_count,
        "runs": spec.runs,
        "scheme": spec.scheme,
    } | price


def state_json(view: TableView, version: int) -> dict[str, Any]:
    hand = view.hand
    return spec_json(view.spec) | {
        "version": version,
        "status": view.status,
        "smallBlind": view.stakes.small_blind,
        "bigBlind": view.stakes.big_blind,
        "ante": view.stakes.ante,
        "handNumber": view.hand_number,
        "button": view.button,
        "seats": [seat and _seat(seat) for seat in view.seats],
        "pot": hand.pot if hand and not view.result else 0,
        "boards": hand.boards if hand else [[]],
        "toAct": view.to_act,
        "turn": view.turn,
        "deadline": view.clock and view.clock.deadline,
        "serverSeedHash": view.commitment,
        "nextServerSeedHash": view.next_commitment,
        "playerSeeds": view.player_seeds,
        "you": view.you and _you(view.you),
        "lastResult": view.last_result and _last_result(view.last_result),
        "tournament": view.tournament and _tournament(view.tournament),
    }


def _seat(seat: SeatView) -> dict[str, Any]:
    return {
        "name": seat.name,
        "stack": seat.stack,
        "bet": seat.bet,
        "inHand": seat.in_hand,
        "sittingOut": seat.sitting_out,
        "away": seat.away,
        "isBot": seat.is_bot,
        "holeCards": seat.hole_cards,
    }


def _you(you: You) -> dict[str, Any]:
    return {
        "seat": you.seat,
        "holeCards": you.hole_cards,
        "legal": you.legal and _legal(you.legal),
        "straddle": bool(you.straddles),
        "sitOutNext": you.sits_out_next,
        "leaveNext": you.leaves_next,
        "autoTopUp": bool(you.tops_up),
        "topUpAfterHand": you.top_up_asked,
        "timeBankSeconds": you.time_bank.total_seconds(),
    }


def _legal(legal: Legal) -> dict[str, Any]:
    return {
        "fold": legal.fold,
        "check": legal.check,
        "call": legal.call,
        "minRaiseTo": legal.min_raise_to,
        "maxRaiseTo": legal.max_raise_to,
    }


def _last_result(last: LastResult) -> dict[str, Any]:
    winners = [{"name": name, "amount": amount} for name, amount in last.winners]
    return last.proof | {
        "pot": last.pot,
        "rake": last.rake,
        "boards": last.boards,
        "winners": winners,
        "void": last.void,
    }


def _tournament(tournament: TournamentView) -> dict[str, Any]:
    return {
        "number": tournament.number,
        "level": tournament.level,
        "nextLevelAt": tournament.next_level_at,
        "playersLeft": tournament.players_left,
    }
