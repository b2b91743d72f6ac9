"""What is likely to happen: the odds of each maneuver, and the forecast of a fight."""
