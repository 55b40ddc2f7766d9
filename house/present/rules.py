"""A game's paytables, and the short forms of its rules that are printed on a felt."""

from house.game.amounts import format_amount
from house.game.model import Game
from house.game.paytable import TableKey
from house.game.wagers import IfUnqualified
from house.game.words import a_hand, capital, line_name
from house.game.words.dealer import calls_in_words
from house.game.words.phrases import multiples, sentences
from house.present.blocks import Table

_IF_UNQUALIFIED = {
    IfUnqualified.WIN: "wins",
    IfUnqualified.EVEN_MONEY: "wins 1 to 1",
    IfUnqualified.PUSH: "is returned",
    IfUnqualified.PLAY: "still plays",
}


def paytable(game: Game, key: TableKey) -> Table:
    """The table in play."""
    table, title = game.tables()[key], key.title
    if game.options(key):
        title += f", option {game.wager(key).in_play},"
    rows = [[line_name(table, line), table.show(pay)] for line, pay in table]
    return Table(f"{title} pays", (), rows)


def dealer_ribbon(game: Game) -> str:
    """The dealer's rule in a line: "Dealer calls with a pair or 11 blackjack points"."""
    if game.dealer.calls:
        rule = f"calls with {calls_in_words(game)}"
    elif game.dealer.qualifies is None:
        rule = "always qualifies"
    else:
        rule = f"qualifies with {a_hand(game.dealer.qualifies)} or better"
    return f"Dealer {rule} · wins ties" if game.dealer.wins_ties else f"Dealer {rule}"


def felt_notes(game: Game) -> list[Table]:
    """The rules that fit in a few printed rows, each under a `note` of a few words.

    The last is on betting, and may have no rows.
    """
    notes = []
    if game.max_payout:
        rows = [["Net win", f"{format_amount(game.max_payout)}× ante"]]
        notes.append(Table("Maximum payout", (), rows, note="In one round, side bets apart"))
    if not game.dealer.always_qualifies:
        notes.append(_if_unqualified(game))
    rows = [
        [capital(game.board.name(street)), f"{multiples(decision.bet)} or {decision.otherwise}"]
        for street, decision in game.raises.decisions.items()
    ]
    once = "Bet once." if game.raises.only_one and len(rows) > 1 else ""
    pays = "A winning bet pays by its table" if game.raises.pays else "A winning bet pays 1 to 1"
    return [*notes, Table("Betting", (), rows, note=sentences(once, pays))]


def _if_unqualified(game: Game) -> Table:
    effects = {capital(name): str(wager.if_unqualified) for name, wager in game.wagers.items()}
    if game.raises.decisions:
        effects["Bet"] = str(game.raises.if_unqualified)
    rows = [[name, _IF_UNQUALIFIED[IfUnqualified(effect)]] for name, effect in effects.items()]
    if game.dealer.calls:
        return Table("No call", (), rows, note="When the dealer does not call")
    return Table("No qualifier", (), rows, note="When the dealer does not qualify")
