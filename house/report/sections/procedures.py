"""What the dealer does: the order of dealing, taking and paying, and a template for mishaps."""

from collections.abc import Iterable

from house.game.amounts import format_amount
from house.game.betting import Move, MoveKind
from house.game.model import Game
from house.game.settlement import Reason, Result, Showdown, WagerResult, settle
from house.game.wagers import Otherwise
from house.game.words import order_of_dealing, rule_clauses
from house.present.blocks import Block, Callout, Heading, Steps, Table

_IRREGULARITIES = [
    ("Burn cards", "One each time, as above. It goes face down to the discards, unseen."),
    ("A card is face up in the deck", "Discard it and deal on. A second one voids the round."),
    ("A player's card is exposed", "It plays, if only that player is affected."),
    ("A board or dealer's card is seen early", "Void the round if a decision is still to come."),
    ("A player has the wrong number of cards", "Void that hand, and return its wagers."),
    ("The dealer or the board has the wrong number", "Void the round, and return all wagers."),
    (
        "A bet is of the wrong size",
        "Correct it before the next card. After that, call a supervisor.",
    ),
    ("The deck is found to be wrong", "Void the round and change the deck. Earlier rounds stand."),
]


def dealing_procedure(game: Game) -> list[Block]:
    mishaps = [*_IRREGULARITIES]
    if game.point_street is not None:
        mishaps.append(("It is unclear which card is the point", "Ask before the next card shows."))
    if any(bet.meters for bet in game.side_bets):
        mishaps.append(("A meter's stake did not register", "Return it before the first card."))
    return [
        "This is the protected procedure: no card leaves the deck before it is needed, so there "
        "is none to glimpse. The order in which cards are dealt does not change any figure.",
        Steps(order_of_dealing(game), "The order of dealing"),
        Steps(_paying(game), "The order of taking and paying"),
        _take_and_pay(game),
        Heading("Burn cards and irregularities"),
        Callout(
            "Template. These rulings are a starting point, and are not computed from the game. "
            "Replace them with the casino's internal controls and its regulator's rules."
        ),
        Table("", ("Case", "Suggested ruling"), mishaps, (0, 1)),
    ]


def _paying(game: Game) -> list[str]:
    wagers = list(reversed(game.wagers))
    if game.raises.decisions:
        wagers.insert(0, "bets")
    steps = [
        "Start on the dealer's right, and finish each seat before the next. Turn up the player's "
        f"cards and announce the hand. {rule_clauses(game).hand}",
        f"Settle the {', then the '.join(wagers)}, as the table below says.",
    ]
    if game.max_payout:
        steps[-1] += f" Pay no more than {format_amount(game.max_payout)}× the ante, net, on these."
    if names := [bet.name for bet in game.side_bets]:
        steps.append(f"Settle {', then '.join(names)}, whether or not the player folded.")
    if any(bet.meters or bet.envy for bet in game.side_bets):
        steps.append(
            "Leave a hand that wins from a meter, or earns envy, face up until every seat is "
            "settled. Then a supervisor checks it, and pays the meters and any envy by the rules."
        )
    return [*steps, "Collect the cards in order, so that a disputed round can be laid out again."]


def _take_and_pay(game: Game) -> Table:
    """Found by settling every hand, with every result."""
    bets = [Move(on, MoveKind.BET, one.bet[0]) for on, one in game.raises.decisions.items()][:1]
    names = [*map(str.capitalize, game.wagers), *("Bets" for _ in bets)]

    def actions(result: Result, qualified: bool) -> list[str]:
        hands = (Showdown(line, qualified, result) for line in reversed(game.lines))
        settled = zip(
            *(settle(game, bets, hand).wagers[: len(names)] for hand in hands), strict=True
        )
        return list(map(_action, settled))

    labels = {Result.WIN: "Player wins", Result.TIE: "Hands tie", Result.LOSS: "Dealer wins"}
    rows = [[label, *actions(result, True)] for result, label in labels.items()]
    if not game.dealer.always_qualifies:
        columns = zip(*(actions(result, False) for result in Result), strict=True)
        either = [one[0] if len(set(one)) == 1 else "by the hands, as above" for one in columns]
        rows.append(["Dealer does not qualify", *either])
    if any(one.otherwise is Otherwise.FOLD for one in game.raises.decisions.values()):
        rows.append(["Player folds", *["take"] * len(names)])
    return Table("", ["", *names], rows, tuple(range(len(names) + 1)))


def _action(results: Iterable[WagerResult]) -> str:
    def word(result: WagerResult) -> str:
        if result.reason is Reason.PAID_ON_LOSS:
            return "pay by the table for a loss"
        if result.line is not None:
            return "pay by the table"
        if result.net > 0:
            return "pay 1 to 1"
        return "take" if result.net else "push"

    return ", or else ".join(dict.fromkeys(map(word, results)))
