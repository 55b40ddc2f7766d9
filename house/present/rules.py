"""A game's paytables, and the short forms of its rules that are printed on a felt."""

from house.game.amounts import format_amount
from house.game.deal import HOLDEM, Street
from house.game.lines import ANY_HAND
from house.game.model import Game
from house.game.paytable import TableKey
from house.game.wagers import IfUnqualified, Otherwise
from house.game.words import a_hand, capital, hand_name
from house.game.words.bets import own_name, sizes_needing, surrendered
from house.game.words.dealer import calls_in_words
from house.game.words.paytables import posted_names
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
    table, title = game.tables()[key], game.title(key)
    if game.options(key):
        title += f", option {game.wager(key).in_play},"
    names = posted_names(game, key)
    rows = [[name, table.show(pay)] for name, (_, pay) in zip(names, table, strict=True)]
    several = key.owner == "raises" and title != game.wager_name("raises") and not game.options(key)
    return Table(f"{title} pay" if several else f"{title} pays", (), rows)


def dealer_ribbon(game: Game) -> str:
    """The dealer's rule in a line: "Dealer calls with a pair or 11 blackjack points".

    With no dealer it is the least hand that wins: "Pays on a pair of tens or better".
    """
    if not game.dealer:
        winning = [line for line, pay in game.ante.pays or () if pay]
        least = winning[-1] if winning else ANY_HAND
        if least == ANY_HAND:
            return "Every hand is paid by the table"
        return f"Pays on {a_hand(least, game.ranking)} or better"
    if game.dealer.calls:
        rule = f"calls with {calls_in_words(game)}"
    elif game.dealer.qualifies is None:
        rule = "always qualifies"
    else:
        rule = f"qualifies with {a_hand(game.dealer.qualifies, game.ranking)} or better"
    if game.player.wins_ties:
        return f"Dealer {rule} · player wins ties"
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
    rows = [row for street in game.raises.decisions for row in _betting(game, street)]
    if rows and surrendered(game):
        rows.append(["A fold loses", surrendered(game)])
    once = "Bet once." if game.raises.only_one and len(game.raises.decisions) > 1 else ""
    pays = "A winning bet pays by its table" if game.raises.pays else "A winning bet pays 1 to 1"
    return [*notes, Table("Betting", (), rows, note=sentences(once, pays))]


def street_label(game: Game, street: Street) -> str:
    """A decision in a word or two: "Flop", "3rd Street", "Deal", "After card 2"."""
    if name := own_name(game, street):
        return name
    if street is Street.PREFLOP or game.board.flop == HOLDEM.flop:
        return capital(game.board.name(street))
    return f"After card {game.board.size_on(street)}"


def _betting(game: Game, street: Street) -> list[list[str]]:
    decision = game.raises.decisions[street]
    choices = f"{multiples(decision.bet)} or {decision.otherwise}"
    if decision.otherwise is Otherwise.TAKE_BACK:
        choices = f"{multiples(decision.bet)}: ride or take back"
    needs = [
        [f"{multiples(sizes)} needs", hand_name(hand, game.ranking)]
        for hand, sizes in sizes_needing(decision).items()
    ]
    return [[street_label(game, street), choices], *needs]


def _if_unqualified(game: Game) -> Table:
    effects = [(game.wager_name(name), one.if_unqualified) for name, one in game.wagers.items()]
    rows = [[name, _IF_UNQUALIFIED[IfUnqualified(str(effect))]] for name, effect in effects]
    if game.raises.decisions:
        name = game.wager_name("raise")
        effect = _IF_UNQUALIFIED[IfUnqualified(str(game.raises.if_unqualified))]
        rows.append(["Bet" if name == "Raise" else name, effect])
    if game.dealer.calls:
        return Table("No call", (), rows, note="When the dealer does not call")
    return Table("No qualifier", (), rows, note="When the dealer does not qualify")
