"""phevaluator's compiled functions, which are private. pyproject.toml bounds its version.

Its public wrappers check every card on every call, and take five times as long, which all-in odds
would feel. These take card ids, check nothing, and give lower numbers to better hands.
"""

from phevaluator._pheval import evaluate_7cards as rank_any_five_of_seven
from phevaluator._pheval import evaluate_omaha_cards as rank_board_then_four

__all__ = ["rank_any_five_of_seven", "rank_board_then_four"]
