"""A game's rules in plain words, for the terminal, the table's help screen and reports."""

from collections.abc import Sequence
from fractions import Fraction

from house.cards import Category
from house.game.amounts import format_amount, format_pay
from house.game.keys import said
from house.game.lines import HandLine
from house.game.model import Game, SideBet, Street, TableLike, Wager
from house.game.paytable import Paytable
from house.game.side_kinds import side_kind

_COUNTS = {2: "two", 3: "three"}
_NO_ARTICLE = (
    Category.HIGH_CARD,
    Category.TWO_PAIR,
    Category.THREE_OF_A_KIND,
    Category.FOUR_OF_A_KIND,
)


def a_hand(line: HandLine) -> str:
    """ "a flush", "two pair", "ace high"."""
    return str(line) if line.category in _NO_ARTICLE else f"a {line}"


def rules_in_words(game: Game) -> list[str]:
    """The round from ante to settlement, one step to a paragraph. Paytables are referred to."""
    mine, dealers = _COUNTS[game.player.cards], _COUNTS[game.dealer.cards]
    steps = [
        f"The player places {'an ante and an equal blind' if game.blind else 'an ante'}"
        f"{', and any side bets' if game.side_bets else ''}. "
        + (
            f"Player and dealer get {mine} cards each"
            if mine == dealers
            else f"The player gets {mine} cards and the dealer {dealers}"
        )
        + "; the dealer's stay face down."
    ]
    steps += _streets(game)
    steps.append(f"{said(game.dealer, 'hand')} {_qualifying(game)}")
    steps.append(_showdown(game))
    if game.max_payout:
        steps.append(f"A round's net win, side bets apart, is capped at {_antes(game.max_payout)}.")
    if game.side_bets:
        bets = " ".join(
            f"{side.name} is paid on {side_bet_cards(game, side)}." for side in game.side_bets
        )
        steps.append(f"{bets} Side bets stay live whatever else happens.")
    return steps


def side_bet_cards(game: Game, side_bet: SideBet) -> str:
    return side_kind(game, side_bet).describe()


def paytable_title(game: Game, key: TableLike) -> str:
    """A heading for one of a game's paytables."""
    return game.find_table(key).title


def line_name(table: Paytable, line: HandLine) -> str:
    """A line as its table shows it. The lowest of all catches every hand that no other does."""
    if line.lowest_value == 1 and line == table.lines[-1].line and not table.hole:
        return "any other hand" if len(table.lines) > 1 else "any hand"
    return str(line)


def paytable_in_words(table: Paytable) -> str:
    return ", ".join(f"{line} {format_pay(pay)}" for line, pay in table)


def _antes(amount: Fraction) -> str:
    return f"{format_amount(amount)} ante{'' if amount == 1 else 's'}"


def _list(items: Sequence[str], last: str) -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _streets(game: Game) -> list[str]:
    steps, dealt, may_have_raised = [], [], False
    for street in Street:
        dealt += [str(street)] if street else []
        sentences = []
        if street is game.point_street:
            sentences.append(
                "The player sets the V: one card is the point and plays with each of the other "
                "two, and the better of those two hands counts."
            )
        if decision := game.raises.decisions.get(street):
            who = "A player who has not raised" if may_have_raised else "The player"
            sizes = [*map(format_amount, decision.bet[:-1]), _antes(decision.bet[-1])]
            sentences.append(f"{who} bets {_list(sizes, 'or')}, or {said(decision, 'otherwise')}.")
            may_have_raised = game.raises.only_one
        if dealt and (sentences or street is Street.RIVER):
            verb = "is" if len(dealt) == 1 else "are"
            sentences.insert(0, f"The {_list(dealt, 'and')} {verb} dealt.")
            dealt = []
        steps += [" ".join(sentences)] if sentences else []
    return steps


def _qualifying(game: Game) -> str:
    if game.dealer.qualifies is None:
        return "The dealer always qualifies."
    effects = [f"the {name} {said(one, 'if_unqualified')}" for name, one in game.wagers.items()]
    if game.raises.decisions:
        effects.append(f"a bet {said(game.raises, 'if_unqualified')}")
    return (
        f"The dealer needs {a_hand(game.dealer.qualifies)} or better to qualify. "
        f"If not, {_list(effects, 'and')}."
    )


def _showdown(game: Game) -> str:
    wins = [f"the {name} {_win(wager)}" for name, wager in game.wagers.items()]
    wins += ["a bet 1 to 1"] if game.raises.decisions else []
    beaten = [
        f" Beaten with {a_hand(wager.pays_on_loss.lines[-1].line)} or better, the {name} is paid "
        "by its table for a loss."
        for name, wager in game.wagers.items()
        if wager.pays_on_loss
    ]
    start = "The" if game.dealer.qualifies is None else "Otherwise the"
    return (
        f"{start} better hand wins. A win pays {_list(wins, 'and')}. "
        f"A tie returns the stakes.{''.join(beaten)}"
    )


def _win(wager: Wager) -> str:
    if not wager.pays:
        return "1 to 1"
    lowest = wager.pays.lines[-1].line
    pushes = f" (it is returned below {a_hand(lowest)})" if lowest.lowest_value > 1 else ""
    return f"by its table{pushes}"
