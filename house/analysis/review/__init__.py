"""What a casino asks once a game is on its floor: of a player, a table and a progressive."""
