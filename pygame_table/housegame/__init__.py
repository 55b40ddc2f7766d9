"""The player-vs-house table, for any game file."""
