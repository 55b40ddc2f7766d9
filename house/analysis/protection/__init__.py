"""What seen and shared cards are worth to a player."""
