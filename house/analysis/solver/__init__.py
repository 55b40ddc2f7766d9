"""A game as a solver takes it, and running, keeping and caching solves."""
