"""A live event as its pages are given it. The room's view is part of the director's."""

from typing import Any

from house.tournament import Director, Phase, Seat
from house.tournament.amounts import ordinal
from house.tournament.ledger import Item
from house.tournament.live import LiveEvent
from house.tournament.rules import Mover
from house.tournament.standings import Player, Standing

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
            "sign_in": rules.offer(rules.sign_in.price, rules.sign_in.chips)
            if rules.sign_in
            else None,
            "rebuy": rules.offer(director.rebuys.price, rules.rebuy.chips) if rules.rebuy else None,
            "rebuy_cents": director.rebuys.price if rules.rebuy else None,
            "rebuy_under": rules.rebuy.under_chips if rules.rebuy else None,
            "declare_before": rules.rebuy.declare.deadline if rules.rebuy else None,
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
        "undo": {"action": last["request"], "lines": last["said"]} if last else None,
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
    """Each player who was lately told to take a seat, and is still in it."""
    told: dict[int, tuple[Seat | None, Seat]] = {}
    for notice in reversed(director.notices):
        if notice.at < director.now - _MOVES_STAY_UP or director.phase is Phase.FINISHED:
            break
        source, target = notice.move[1:] if notice.move else (None, notice.seat)
        if notice.player and target and director.seating.seats.get(notice.player) == target:
            told.setdefault(notice.player, (source, target))
    return [
        {
            "name": director.desk.players[player].name,
            "from": _seat(director, source) if source else None,
            "to": _seat(director, target),
        }
        for player, (source, target) in sorted(told.items(), key=lambda one: one[1][0] or ())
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
            "name": row.player.name if row else None,
            "shared": bool(row and row.shared),
        }
        for place, cents, row in rows
    ]


def _player(director: Director, player: Player, standing: Standing | None) -> Json:
    seat = director.seating.seats.get(player.id)
    return {
        "id": player.id,
        "name": player.name,
        "status": player.status,
        "seat": _seat(director, seat) if seat else None,
        "prepaid": player.prepaid,
        "absent": player.absent,
        "signed_in": player.signed_in,
        "may_not_have_paid": player.may_not_have_paid,
        "barred": player.barred,
        "sign_in_chips": player.bought(Item.SIGN_IN),
        "rebuys": player.bought(Item.REBUY),
        "chips_bought": player.chips_bought,
        "paid": director.rules.amount(player.paid_cents),
        "result": _result(director, standing) if standing else None,
    }


def _result(director: Director, standing: Standing) -> Json:
    return {
        "rank": standing.place,
        "place": standing.label,
        "prize": director.rules.amount(standing.prize_cents) if standing.prize_cents else "",
        "trophy": standing.trophy,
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
