"""The second of a game's four policies: what the blinds and antes are."""

from datetime import datetime, timedelta
from typing import ClassVar

from poker.rules.engine import Stakes
from poker.rules.room import house_rules
from poker.rules.room.house_rules import Timings
from poker.rules.room.levels import sit_and_go_level
from poker.rules.room.state import TableState
from poker.rules.room.step import Step


class Blinds:
    # Whether a player who has dodged the big blind is kept waiting for it.
    makes_dodgers_wait: ClassVar[bool] = False

    def stakes(self, table: TableState) -> Stakes:
        """The next hand's. A hand in play keeps its own."""
        spec = table.spec
        return Stakes(
            spec.small_blind,
            spec.big_blind,
            runs=spec.runs,
            variant_name=spec.variant_name,
            ante=spec.ante,
            ante_by=spec.ante_by,
        )

    def allows_straddle(self, table: TableState) -> bool:
        return False

    def level(self, table: TableState) -> int | None:
        return None

    def next_level_at(self, table: TableState, timings: Timings) -> datetime | None:
        return None

    def due_at(self, table: TableState, timings: Timings) -> datetime | None:
        return self.next_level_at(table, timings)

    def catch_up(self, step: Step) -> None:
        """Move on to the level that is due."""

    def skip(self, step: Step, outage: timedelta) -> None:
        """Keep an outage from counting towards the next level."""


class FixedBlinds(Blinds):
    makes_dodgers_wait = True

    def allows_straddle(self, table: TableState) -> bool:
        return True


class HostsBlinds(Blinds):
    def allows_straddle(self, table: TableState) -> bool:
        return table.spec.hosts_terms.straddles


class RisingBlinds(Blinds):
    """By the table's own clock, from the start of its Sit & Go."""

    def stakes(self, table: TableState) -> Stakes:
        first = super().stakes(table)
        return sit_and_go_level(self.level(table) or 1, first).stakes(first)

    def level(self, table: TableState) -> int | None:
        return table.tournament.level if table.tournament else None

    def next_level_at(self, table: TableState, timings: Timings) -> datetime | None:
        running = table.tournament
        if running is None or running.level == len(house_rules.BLIND_LEVELS):
            return None
        return running.levels_from + timings.level * running.level

    def catch_up(self, step: Step) -> None:
        running = step.table.tournament
        while running and (at := self.next_level_at(step.table, step.timings)) and at <= step.now:
            running.level += 1

    def skip(self, step: Step, outage: timedelta) -> None:
        if running := step.table.tournament:
            running.levels_from = min(running.levels_from + outage, step.now)


class TournamentBlinds(Blinds):
    """By the clock of the table's tournament, as it was last told."""

    def stakes(self, table: TableState) -> Stakes:
        first = super().stakes(table)
        return table.instructions.blinds.stakes(first) if table.instructions else first

    def level(self, table: TableState) -> int | None:
        return table.instructions.level if table.instructions else None

    def next_level_at(self, table: TableState, timings: Timings) -> datetime | None:
        return table.instructions.next_level_at if table.instructions else None
