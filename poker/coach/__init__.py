"""The pages that review a player's decisions. The verdicts come from `poker.rules.review`."""
