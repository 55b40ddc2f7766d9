import random

from house.text.toml import parse_toml
from house.tournament import Director, Seat, TournamentRules, rules_text
from house.tournament.rules import Balance
from house.tournament.standings import Status

MINUTE = 60


def rules(preset, **changes):
    """A preset with changes: `tables={"seats": 6}` edits a section, and None removes it."""
    data = parse_toml(rules_text(preset), preset)
    for key, change in changes.items():
        data[key] = data.get(key, {}) | change if isinstance(change, dict) else change
    return TournamentRules.from_dict(data)


def registered(preset, players, seed=1, **changes):
    director = Director(rules(preset, **changes), random.Random(seed))
    for number in range(1, players + 1):
        director.register(f"P{number}")
    return director


def started(preset, players, seed=1, **changes):
    director = registered(preset, players, seed, **changes)
    director.start()
    return director


def sizes(director):
    return [len(table) for table in director.seating.tables.values()]


def at(director, table, seat):
    return director.seating.tables[table].players[seat]


def knock_out(director, table, count=1):
    """The highest seats of a table go out, one hand each."""
    for _ in range(count):
        players = director.seating.tables[table].players
        director.bust({players[max(players)]: 100}, may_rebuy=False)


def balance(director):
    moves = []
    while director.move_due:
        moves.append(director.make_move())
    return moves


def play_for(director, minutes):
    """Run the clock until this much has been played, through any breaks."""
    while director.clock.played < minutes * MINUTE:
        director.advance(min(director.seconds_to_change, minutes * MINUTE - director.clock.played))


def check_seats(director):
    """What must hold of the seats once every move that is due has been made."""
    seating, tables = director.seating, director.rules.tables
    seated = {
        player: Seat(number, seat)
        for number, table in seating.tables.items()
        for seat, player in table.players.items()
    }
    left = {player.id for player in director.desk.players.values() if player.status != Status.OUT}
    assert seated == seating.seats and set(seated) == left and sum(sizes(director)) == len(left)
    assert all(1 <= seat.number <= tables.seats for seat in seated.values())
    assert list(seating.tables) == list(range(1, len(seating.tables) + 1))
    if not (director.broke and len(seating.tables) == 2):
        assert len(seating.tables) == -(-len(left) // tables.seats)
    counts = sizes(director)
    if tables.balance is Balance.AT_ONCE or director.clock.on_break or min(counts) < 2:
        assert max(counts) - min(counts) <= 1


def check_event(event):
    director = event.director
    check_seats(director)
    bought = sum(sale.chips for player in director.desk.players.values() for sale in player.sales)
    assert sum(event.stacks.values()) == director.chips_in_play == bought + director.colour_up_chips
    for player in director.desk.players.values():
        assert (event.stacks[player.id] > 0) == (player.status is Status.PLAYING)
        assert event.stacks[player.id] % director.chip == 0


def check_result(event):
    director, players = event.director, event.director.desk.players.values()
    standings, ledger = director.standings, director.ledger
    assert [row.place for row in standings].count(1) == 1 and len(standings) == len(players)
    assert event.stacks[standings[0].player.id] == director.chips_in_play
    for row in standings:
        assert row.place == 1 + sum(other.place < row.place for other in standings)
    paid_in = sum(player.paid_cents for player in players) + ledger.shortfall_cents
    paid_out = sum(row.prize_cents for row in standings) + ledger.venue_cents + ledger.cause_cents
    assert paid_in == paid_out == ledger.in_cents == ledger.out_cents


def dealt_hands(event, expected=None):
    """Move the event on by one happening, and return the hands that were dealt meanwhile."""
    deals, play_out = [], event._play_out
    event._play_out = lambda deal: (deals.append(deal), play_out(deal))
    event.tick(until=event.director.now if expected else None)
    del event._play_out
    assert expected in (None, len(deals))
    return deals
