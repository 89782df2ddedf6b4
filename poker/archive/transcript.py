"""A settled hand in words, each line tied to the step of the replay that shows it."""

from poker.felt.drawing.story import Line, on_record
from poker.rules.history.record import HandRecord


def transcript(record: HandRecord) -> list[tuple[int, Line]]:
    """The deal is step 0, and the result is the last."""
    story = on_record(record)
    heading = Line("Showdown" if record.shown and not record.void else "Result", is_step=True)
    step, numbered = 0, []
    for line in (Line("Preflop"), *story.play(), heading, *story.outcome()):
        step += line.is_step
        numbered.append((step, line))
    return numbered
