"""What a character is allowed: validation, size limits, money, approval and review."""
