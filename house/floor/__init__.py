"""A session at the house table: limits, credits, the journal and its audit. No screens."""
