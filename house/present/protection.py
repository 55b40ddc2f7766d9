"""How a game can be beaten, and what stops it."""

from fractions import Fraction

from house.analysis.protection.leaks import closing, leak_name, single_leaks
from house.analysis.protection.side_leaks import SideBetLeak
from house.analysis.protection.study import Protection
from house.analysis.solver.plan import Seen
from house.game.deal import Street
from house.game.model import Game
from house.game.words import dealing
from house.game.words.phrases import sentences
from house.present.blocks import Block, Cell, Number, Steps, Table

_SHARING = "Players who share their cards"


def protection_blocks(protection: Protection) -> list[Block]:
    """What each leak is worth, what closes it, and the order of dealing that closes them all."""
    order = Steps(dealing.order_of_dealing(protection.game), "The protected order of dealing")
    return [*protection_tables(protection), closing_table(protection.game), order]


def protection_tables(protection: Protection) -> list[Table]:
    """The seen cards, the shared cards and the side bets. Each title says exact or sampled."""
    tables = [_seen(protection)]
    if protection.sharing or protection.sharing_note:
        tables.append(_shared(protection))
    if protection.side_bets or protection.side_bets_note:
        tables.append(_side_bets(protection))
    return tables


def closing_table(game: Game) -> Table:
    """Each single card, shared cards, and each side bet. Two cards are closed one by one."""
    rows = [[leak_name(game, sees), closing(game, sees)] for sees in single_leaks(game)]
    rows.append([_SHARING, dealing.AGAINST_SHARING])
    rows += [
        [f"A card seen before betting {bet.name}", dealing.AGAINST_LATE_SIDE_BETS]
        for bet in game.side_bets
    ]
    return Table("What closes each leak", ("Leak", "What closes it"), rows, text_columns=(0, 1))


def _seen(protection: Protection) -> Table:
    rows: list[list[Cell]] = [["Nothing more", _edge(protection.analysis.expected_return), "", ""]]
    rows += [
        [leak.name, _edge(leak.expected_return), _edge(leak.gain), _often(leak.break_even)]
        for leak in protection.leaks
    ]
    note = (
        "Edges are per ante, with best play. The last column is the share of rounds in which the "
        "player must see the card to cancel the house edge."
    )
    headings = ["The player sees", "Player's edge", "Gain", "Fair if seen in"]
    return Table("Seen cards (exact)", headings, rows, note=sentences(note, protection.leaks_note))


def _shared(protection: Protection) -> Table:
    rows: list[list[Cell]] = [
        [
            str(one.seats),
            _edge(one.expected_return, 2),
            _edge(one.gain, 2),
            Number.share(one.standard_error, 3),
            Number(one.deals),
        ]
        for one in protection.sharing
    ]
    note = protection.sharing_note
    if rows:
        known = "Every seat knows all the others' cards, and plays best at every decision."
        note = sentences(known, f"The seed was {protection.seed}.", note)
    headings = ["Seats", "Player's edge", "Gain", "Standard error", "Deals"]
    return Table(f"{_SHARING} (sampled)", headings, rows, note=note)


def _side_bets(protection: Protection) -> Table:
    rows: list[list[Cell]] = [
        [
            leak.name,
            _card(protection, leak),
            leak.ranks or "none",
            _edge(leak.edge, 2),
            _edge(leak.gain, 2),
        ]
        for leak in protection.side_bets
    ]
    note = (
        "The player knows the card's rank before bets close, and bets only on the ranks shown. "
        "The edge is on those bets, or at the best rank if none is worth one. The gain is for "
        "each round, bet or not. Both are shares of the stake, with any meters at their means."
    )
    headings = ["Bet", "Card", "Bets on", "Edge", "Gain"]
    return Table(
        "Side bets with a seen card (exact)",
        headings,
        rows,
        (0, 1, 2),
        note=sentences(note, protection.side_bets_note),
    )


def _card(protection: Protection, leak: SideBetLeak) -> str:
    """The river stands for the turn too, unless the bet has a row for that."""
    board, street = protection.game.board, leak.sees.street
    if street is None:
        return "dealer"
    name = board.cards_named(street)
    has_own_row = any(
        (one.name, one.sees) == (leak.name, Seen.TURN) for one in protection.side_bets
    )
    if street is Street.RIVER and board.turn and not has_own_row:
        return f"{board.cards_named(Street.TURN)} or {name}"
    return name


def _edge(share: Fraction | float, places: int = 4) -> Number:
    return Number(share, places, percent=True, signed=True)


def _often(share: Fraction | None) -> Cell:
    if share is None:
        return "never"
    return Number.share(share, 1) if share else "no round"
