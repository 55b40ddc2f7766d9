"""A game's rules in plain words, for the terminal, the table's help screen and reports."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from house.cards import Category
from house.game.amounts import format_amount, format_share, format_sum
from house.game.keys import said
from house.game.lines import HandLine, Line
from house.game.model import Game, Street, TableLike
from house.game.paytable import AnyTable, Paytable
from house.game.side_bets import SideBet, SideCards, Uses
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
        + f"; {said(game.dealer, 'shows')}."
    ]
    steps += _streets(game)
    steps.append(f"{said(game.dealer, 'hand')} {_qualifying(game)}")
    steps.append(_showdown(game))
    if game.max_payout:
        steps.append(f"A round's net win, side bets apart, is capped at {_antes(game.max_payout)}.")
    if game.side_bets:
        steps.append(f"Side bets stay live whatever else happens.{_any_point(game)}")
    steps += [
        f"{bet.name} is paid on {side_bet_cards(game, bet)}. {money_in_words(bet)}".rstrip()
        for bet in game.side_bets
    ]
    return steps


def _any_point(game: Game) -> str:
    uses = {bet.uses for bet in game.side_bets if bet.cards is not SideCards.HOLE}
    if game.player.cards == 2 or not uses:
        return ""
    return " The point that was set does not bind them: {}.".format(
        "the V is set as is best for the bet"
        if uses == {Uses.BOTH_HANDS}
        else "the two outer cards may play together"
    )


def money_in_words(bet: SideBet) -> str:
    """A side bet's stake, meters and envy; empty if it has no fixed stake."""
    if not bet.stake:
        return ""
    sentences = [f"{bet.name} costs {format_sum(bet.stake, bet.currency)}."]
    if any(not isinstance(pay, Fraction) for _, pay in bet.pays):
        paid = "a sum or a share of a meter" if bet.meters else "a sum"
        sentences.append(f"When it wins {paid}, the stake is not returned.")
    sentences += [
        f"The {meter.name} meter starts at {format_sum(meter.seed, bet.currency)} and gains "
        f"{format_share(meter.contribution)} of every stake."
        for meter in bet.meters
    ]
    if bet.meters:
        sentences.append(
            "A share is taken out of its meter, and after 100% the house puts the seed back. When "
            "several players hit one meter, smaller shares are paid first, each from what is then "
            "in it, and players who hit the same share divide their total equally."
        )
    if bet.envy:
        sentences.append(
            f"A winner earns every other player with the bet: {paytable_in_words(bet.envy)}."
        )
    return " ".join(sentences)


def qualifier_in_words(game: Game) -> str:
    """What the dealer needs: "a pair or better", "hole cards of 22+, A2+"; empty if nothing."""
    calls, line = game.dealer.calls, game.dealer.qualifies
    if isinstance(calls, Mapping):
        return "hole cards of " + "; or of ".join(
            f"{hands} against a bet of {format_amount(size)}" for size, hands in calls.items()
        )
    if calls:
        return f"hole cards of {calls}"
    return "" if line is None else f"{a_hand(line)} or better"


def side_bet_cards(game: Game, side_bet: SideBet) -> str:
    return side_kind(game, side_bet).describe()


def paytable_title(game: Game, key: TableLike) -> str:
    """A heading for one of a game's paytables."""
    return game.find_table(key).title


def line_name(table: AnyTable, line: Line) -> str:
    """A line as its table shows it. The lowest of all catches every hand that no other does."""
    lowest = isinstance(line, HandLine) and line.lowest_value == 1
    if lowest and line == table.lines[-1].line and not table.hole:
        return "any other hand" if len(table.lines) > 1 else "any hand"
    return str(line)


def paytable_in_words(table: AnyTable) -> str:
    between = "; " if table.listed else ", "
    return between.join(f"{line} {table.show(pay)}" for line, pay in table)


def _antes(amount: Fraction) -> str:
    return f"{format_amount(amount)} ante{'' if amount == 1 else 's'}"


def listing(items: Sequence[str], last: str) -> str:
    """ "a, b and c", where `last` is "and"."""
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
            sentences.append(
                f"{who} bets {listing(sizes, 'or')}, or {said(decision, 'otherwise')}."
            )
            may_have_raised = game.raises.only_one
        if dealt and (sentences or street is Street.RIVER):
            verb = "is" if len(dealt) == 1 else "are"
            sentences.insert(0, f"The {listing(dealt, 'and')} {verb} dealt.")
            dealt = []
        steps += [" ".join(sentences)] if sentences else []
    return steps


def _qualifying(game: Game) -> str:
    if game.dealer.always_qualifies:
        return "The dealer always qualifies."
    effects = [f"the {name} {said(one, 'if_unqualified')}" for name, one in game.wagers.items()]
    if game.raises.decisions:
        effects.append(f"a bet {said(game.raises, 'if_unqualified')}")
    otherwise = listing(effects, "and")
    return f"The dealer needs {qualifier_in_words(game)} to qualify. If not, {otherwise}."


def _showdown(game: Game) -> str:
    wins = [f"the {name} {_win(wager.pays)}" for name, wager in game.wagers.items()]
    wins += [f"a bet {_win(game.raises.pays)}"] if game.raises.decisions else []
    beaten = [
        f" Beaten with {a_hand(wager.pays_on_loss.lines[-1].line)} or better, the {name} is paid "
        "by its table for a loss."
        for name, wager in game.wagers.items()
        if wager.pays_on_loss
    ]
    start = "The" if game.dealer.always_qualifies else "Otherwise the"
    return (
        f"{start} better hand wins. A win pays {listing(wins, 'and')}. "
        f"{said(game.dealer, 'wins_ties')}{''.join(beaten)}"
    )


def _win(pays: Paytable | None) -> str:
    if not pays:
        return "1 to 1"
    lowest = pays.lines[-1].line
    pushes = f" (it is returned below {a_hand(lowest)})" if lowest.lowest_value > 1 else ""
    return f"by its table{pushes}"
