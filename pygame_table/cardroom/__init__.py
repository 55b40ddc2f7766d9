"""The games between players: the ring game, the sit-and-go and a seat in a tournament."""
