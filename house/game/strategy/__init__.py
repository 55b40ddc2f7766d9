"""Strategy files, their conditions, the reasons for a choice, and the shipped cards."""
