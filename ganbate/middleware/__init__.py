"""What every request passes through, whichever app answers it."""
