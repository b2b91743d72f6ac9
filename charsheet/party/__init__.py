"""Running a campaign: joining, the party board, reviews and awards."""
