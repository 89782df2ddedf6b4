"""Drawing seats, and balancing and breaking tables, by the Tournament Directors Association."""

from poker.rules.tournament.director import Director, TableOpened
from poker.rules.tournament.state import Entrant, OpenTable, TournamentState


def seat_those_waiting(director: Director) -> None:
    tournament = director.tournament
    waiting = [each for each in tournament.still_in if each.stack and each.table is None]
    if not tournament.tables:
        _draw(director, waiting)
    elif not tournament.is_gathering:
        for each in waiting:
            _seat_late_entry(director, each)


def rearrange(director: Director, number: int) -> None:
    """Break this table, or take players from it until it is fit to deal. It is between hands."""
    tournament = director.tournament
    if _has_a_table_too_many(tournament):
        for each in sorted(close_table(tournament, number), key=lambda _: director.roll()):
            to = _shortest(tournament)
            send(each, to, min(_free_seats(tournament, to), key=lambda _: director.roll()))
        return
    while _excess(tournament, number) > 1:
        to = _shortest(tournament)
        send(due_the_big_blind(tournament, number), to, _free_seats(tournament, to)[0])


def in_balance(tournament: TournamentState, by_table: dict[int, list[Entrant]]) -> list[int]:
    """The tables that `rearrange` would leave as they are."""
    if _has_a_table_too_many(tournament):
        return []
    fewest = min(map(len, by_table.values()), default=0)
    return [number for number, players in by_table.items() if len(players) <= fewest + 1]


def _has_a_table_too_many(tournament: TournamentState) -> bool:
    seats_elsewhere = (len(tournament.tables) - 1) * tournament.structure.seat_count
    return len(tournament.still_in) <= seats_elsewhere


def close_table(tournament: TournamentState, number: int) -> list[Entrant]:
    """Returns its players, who now have no seat."""
    players = tournament.at_table(number)
    for each in players:
        send(each, None, None)
    closed = tournament.tables.pop(number)
    # Its players may have been the only ones who acted.
    for table in tournament.tables.values():
        table.idle_hands = min(table.idle_hands, closed.idle_hands)
    return players


def send(entrant: Entrant, table: int | None, seat: int | None) -> None:
    entrant.table, entrant.seat, entrant.has_arrived = table, seat, False


def due_the_big_blind(tournament: TournamentState, number: int) -> Entrant:
    by_seat = {each.seat: each for each in tournament.at_table(number)}
    return next(by_seat[seat] for seat in _from_the_blind(tournament, number) if seat in by_seat)


def _draw(director: Director, players: list[Entrant]) -> None:
    tournament, size = director.tournament, director.tournament.structure.seat_count
    players.sort(key=lambda _: director.roll())
    needed = -(-len(players) // size)
    for k in range(needed):
        number = _open(director, OpenTable(is_final=tournament.is_gathering and needed == 1))
        seats = sorted(range(size), key=lambda _: director.roll())
        for each, seat in zip(players[k::needed], seats, strict=False):
            send(each, number, seat)
    tournament.is_gathering = False


def _seat_late_entry(director: Director, entrant: Entrant) -> None:
    tournament = director.tournament
    to = _shortest(tournament)
    if not _free_seats(tournament, to):
        to = _open(director, OpenTable(is_filling=True))
    send(entrant, to, _free_seats(tournament, to)[0])


def _open(director: Director, table: OpenTable) -> int:
    tournament = director.tournament
    tournament.tables_opened += 1
    tournament.tables[tournament.tables_opened] = table
    director.events.append(TableOpened(tournament.tables_opened, table.is_final))
    return tournament.tables_opened


def _shortest(tournament: TournamentState) -> int:
    seating = tournament.seating()
    return min(seating, key=lambda number: len(seating[number]))


def _excess(tournament: TournamentState, number: int) -> int:
    seating = tournament.seating()
    return len(seating[number]) - min(map(len, seating.values()))


def _free_seats(tournament: TournamentState, number: int) -> list[int]:
    """In the order in which the big blind will reach them."""
    taken = {each.seat for each in tournament.at_table(number)}
    return [seat for seat in _from_the_blind(tournament, number) if seat not in taken]


def _from_the_blind(tournament: TournamentState, number: int) -> list[int]:
    size, last = tournament.structure.seat_count, tournament.tables[number].big_blind_seat or 0
    return [(last + k) % size for k in range(1, size + 1)]
