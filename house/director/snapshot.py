"""A live event as its pages are given it. The room's view is part of the director's."""

from typing import Any

from house.tournament import Director, Phase, Seat
from house.tournament.amounts import ordinal
from house.tournament.ledger import Item
from house.tournament.live import LiveEvent
from house.tournament.rules import Mover
from house.tournament.seating import SeatChange
from house.tournament.standings import Competitor, Standing

Json = dict[str, Any]

_MOVES_STAY_UP = 5 * 60
_LOG_LINES = 200


def clock_view(event: LiveEvent) -> Json:
    """All that changes by itself."""
    director, clock = event.director, event.director.clock
    running = director.phase is Phase.PLAYING and not director.paused
    gone = event.fraction if running else 0
    to_break = clock.seconds_to_break
    level, following = clock.level, clock.next_level
    return {
        "running": running,
        "paused": director.paused,
        "on_break": clock.on_break,
        "level": level.number,
        "blinds": level.blinds,
        "next_blinds": following.blinds,
        "seconds": max(
            clock.seconds_left, level.break_seconds if clock.on_break else level.seconds
        ),
        "seconds_left": clock.seconds_left - gone,
        "seconds_to_break": None if to_break is None else to_break - gone,
        "rebuys": _rebuy_line(director),
        "moves": _recent_moves(director),
    }


def room_view(event: LiveEvent) -> Json:
    director, clock = event.director, event.director.clock
    rules, ledger, standings = director.rules, director.ledger, director.standings
    return {
        "name": rules.name,
        "game": f"No-limit {rules.game.label}",
        "phase": director.phase,
        "entries": ledger.entries,
        "players_left": director.players_left,
        "rebuys": ledger.rebuys,
        "chips_in_play": director.chips_in_play,
        "average_stack": director.average_stack,
        "big_blind": (clock.next_level if clock.on_break else clock.level).big_blind,
        "final_table": director.final_table,
        "colour_up": clock.chip if director.colour_up_due else None,
        "cause": director.rules.amount(ledger.cause_cents) if ledger.cause_cents else None,
        "prizes": _prizes(director, standings),
        "winner": standings[0].player.name if director.phase is Phase.FINISHED else None,
        "tables": [
            {
                "number": number,
                "name": rules.tables.name(number),
                "seats": [
                    _seated(director, table.players.get(seat + 1)) for seat in range(table.size)
                ],
            }
            for number, table in director.seating.tables.items()
        ],
    }


def director_view(event: LiveEvent) -> Json:
    director, last = event.director, event.undoable
    rules, ledger = director.rules, director.ledger
    standings = {row.player.id: row for row in director.standings}

    return room_view(event) | {
        "max_players": rules.tables.max_players,
        "terms": {
            "entry": rules.offer(*rules.entry.terms(prepaid=False)),
            "prepaid": rules.offer(*rules.entry.terms(prepaid=True)),
            "sign_in": rules.sign_in and rules.offer(rules.sign_in.price, rules.sign_in.chips),
            "rebuy": rules.rebuy and rules.offer(director.rebuys.price, rules.rebuy.chips),
            "rebuy_cents": rules.rebuy and director.rebuys.price,
            "rebuy_under": rules.rebuy and rules.rebuy.under_chips,
            "declare_before": rules.rebuy and rules.rebuy.declare.deadline,
            "rebuys_open": not director.rebuys.closed,
        },
        "players": [
            _player(director, player, standings.get(player.id))
            for player in director.desk.players.values()
        ],
        "move_due": _move_due(director),
        "money_in": [[label, director.rules.amount(cents)] for label, cents in ledger.money_in()],
        "money_out": [[label, director.rules.amount(cents)] for label, cents in ledger.money_out()],
        "chips": [
            ["Sold", f"{director.desk.chips_sold:,}"],
            ["Colour-ups", f"{director.colour_up_chips:+,}"],
            ["Corrections", f"{director.corrected_chips:+,}"],
            ["In play", f"{director.chips_in_play:,}"],
        ],
        "shortfall": ledger.warning(rules.currency),
        "undo": last and {"action": last["request"], "lines": last["said"]},
        "log": [line._asdict() for line in reversed(event.log[-_LOG_LINES:])],
    }


def _seat(director: Director, seat: Seat) -> Json:
    return {"table": director.rules.tables.name(seat.table), "seat": seat.number}


def _seated(director: Director, player: int | None) -> Json | None:
    return None if player is None else {"id": player, "name": director.desk.players[player].name}


def _rebuy_line(director: Director) -> str | None:
    rule, rebuys = director.rules.rebuy, director.rebuys
    if rule is None or director.phase is Phase.FINISHED:
        return None
    if rebuys.closed:
        return "Re-buys are closed"
    minutes = -(-rebuys.first_period_left // 60)
    how_long = f"for {minutes} min more" if minutes else "until the final table"
    how_long = how_long if director.started else f"in the first {minutes} min"
    return f"Re-buys {director.rules.amount(rebuys.price)} {how_long}"


def _recent_moves(director: Director) -> list[Json]:
    """The latest move of each player who has had one lately and is still in that seat."""
    moves: dict[int, SeatChange] = {}
    for notice in reversed(director.notices):
        if notice.at < director.now - _MOVES_STAY_UP or director.phase is Phase.FINISHED:
            break
        if (move := notice.move) and director.seating.seats.get(move.player) == move.target:
            moves.setdefault(move.player, move)
    return [
        {
            "name": director.desk.players[move.player].name,
            "from": _seat(director, move.source),
            "to": _seat(director, move.target),
        }
        for move in sorted(moves.values(), key=lambda move: move.source)
    ]


def _prizes(director: Director, standings: list[Standing]) -> list[Json]:
    """Each paid place, with its holder once that is settled. A tie has a row for each holder."""
    rules, paid = director.rules, director.ledger.places_cents
    still_open = enumerate(paid[: len(director.desk.players) - len(standings)], start=1)
    rows: list[tuple[int, int, Standing | None]] = [(n, cents, None) for n, cents in still_open]
    rows += [(row.place, row.prize_cents, row) for row in standings if row.place <= len(paid)]
    return [
        {
            "place": ordinal(place),
            "amount": rules.amount(cents),
            "trophy": place <= rules.prizes.trophies,
            "name": row and row.player.name,
            "shared": bool(row and row.shared),
        }
        for place, cents, row in rows
    ]


def _player(director: Director, player: Competitor, standing: Standing | None) -> Json:
    seat = director.seating.seats.get(player.id)
    return {
        "id": player.id,
        "name": player.name,
        "status": player.status,
        "seat": seat and _seat(director, seat),
        "prepaid": player.prepaid,
        "absent": player.absent,
        "signed_in": player.signed_in,
        "barred": player.barred,
        "sign_in_chips": player.bought(Item.SIGN_IN),
        "rebuys": player.bought(Item.REBUY),
        "chips_bought": player.chips_bought,
        "paid": director.rules.amount(player.paid_cents),
        "result": standing
        and {
            "rank": standing.place,
            "place": ordinal(standing.place) + " (tie)" * standing.shared,
            "prize": director.rules.amount(standing.prize_cents) if standing.prize_cents else "",
            "trophy": standing.trophy,
        },
    }


def _move_due(director: Director) -> Json | None:
    """The move for every place that the two buttons may be in, so that the page holds no rule."""
    due, tables = director.move_due, director.rules.tables
    if due is None:
        return None

    def outcome(source_button: int, target_button: int) -> Json:
        move = director.seating.move_given(source_button, target_button)
        assert move is not None
        return {"player": move.player, "from": move.source.number, "to": move.target.number}

    seats = range(1, tables.seats + 1)
    return {
        "source": tables.name(due.source.table),
        "target": tables.name(due.target.table),
        "needs_source_button": tables.mover is Mover.SAME_POSITION,
        "outcomes": [[outcome(source, target) for target in seats] for source in seats],
    }
