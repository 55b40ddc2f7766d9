"""What the dealer does: the order of dealing, taking and paying, and a template for mishaps."""

from collections.abc import Iterable
from fractions import Fraction

from house.game.amounts import format_amount
from house.game.betting import Move, MoveKind
from house.game.model import Game
from house.game.settlement import Reason, Result, Showdown, WagerResult, settle
from house.game.words import listing, order_of_dealing, rule_clauses
from house.game.words.bets import may_fold, share_in_words, the_wager
from house.game.words.side_bets import lost_on_a_fold
from house.present.blocks import Block, Callout, Heading, Steps, Table

_IRREGULARITIES = [
    ("Burn cards", "One each time, as above. It goes face down to the discards, unseen."),
    ("A card is face up in the deck", "Discard it and deal on. A second one voids the round."),
    ("A player's card is exposed", "It plays, if only that player is affected."),
    ("{Shared} card is seen early", "Void the round if a decision is still to come."),
    ("A player has the wrong number of cards", "Void that hand, and return its wagers."),
    ("{Holder} has the wrong number", "Void the round, and return all wagers."),
    (
        "A bet is of the wrong size",
        "Correct it before the next card. After that, call a supervisor.",
    ),
    ("The deck is found to be wrong", "Void the round and change the deck. Earlier rounds stand."),
]


def dealing_procedure(game: Game) -> list[Block]:
    mishaps = [(case.format(**_unseen(game)), ruling) for case, ruling in _IRREGULARITIES]
    if not game.dealer and not game.board.size:
        mishaps = [mishap for mishap in _IRREGULARITIES[1:] if "{" not in mishap[0]]
    if any(decision.needs for decision in game.raises.decisions.values()):
        mishaps.append(("A bet lacks the hand that it needs", "Cut it to a size that is allowed."))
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


def _unseen(game: Game) -> dict[str, str]:
    """What the rulings call the cards that are not the players'."""
    if not game.board.size:
        return {"Shared": "A dealer's", "Holder": "The dealer"}
    if not game.dealer:
        return {"Shared": "A community", "Holder": "The board"}
    return {"Shared": "A board or dealer's", "Holder": "The dealer or the board"}


def _paying(game: Game) -> list[str]:
    wagers = [the_wager(game, name) for name in reversed(game.wagers)]
    if game.raises.decisions:
        bets = the_wager(game, "raises")
        wagers.insert(0, "the bets" if bets == "a bet" else bets)
    steps = [
        "Start on the dealer's right, and finish each seat before the next. Turn up the player's "
        f"cards and announce the hand. {rule_clauses(game).hand}",
        f"Settle {', then '.join(wagers)}, as the table below says.",
    ]
    if bonus := rule_clauses(game).bonus:
        steps[-1] += f" {bonus}"
    if game.max_payout:
        steps[-1] += f" Pay no more than {format_amount(game.max_payout)}× the ante, net, on these."
    if game.side_bets:
        steps.append(_paying_side_bets(game))
    if any(bet.meters or bet.envy for bet in game.side_bets):
        steps.append(
            "Leave a hand that wins from a meter, or earns envy, face up until every seat is "
            "settled. Then a supervisor checks it, and pays the meters and any envy by the rules."
        )
    return [*steps, "Collect the cards in order, so that a disputed round can be laid out again."]


def _paying_side_bets(game: Game) -> str:
    settle_all = f"Settle {', then '.join(bet.name for bet in game.side_bets)}"
    if lost := lost_on_a_fold(game):
        return f"{settle_all}. A player who folded has already lost {listing(lost, 'and')}."
    return settle_all + (", whether or not the player folded." if may_fold(game) else ".")


def _take_and_pay(game: Game) -> Table:
    """Found by settling every hand, with every result."""
    bets = [Move(on, MoveKind.BET, one.bet[0]) for on, one in game.raises.decisions.items()][:1]
    names = [game.wager_name(name) for name in game.wagers]
    if bets:
        name = the_wager(game, "raises")
        names.append("Bets" if name == "a bet" else name.removeprefix("the "))

    def staked(showdown: Showdown) -> list[WagerResult]:
        return [one for one in settle(game, bets, showdown).wagers if one.stake]

    def actions(result: Result, qualified: bool) -> list[str]:
        hands = (Showdown(line, qualified, result) for line in reversed(game.lines))
        return list(map(_action, zip(*map(staked, hands), strict=True)))

    labels = {Result.WIN: "Player wins", Result.TIE: "Hands tie", Result.LOSS: "Dealer wins"}
    if not game.dealer:
        labels = {Result.WIN: "Player stays to the end" if may_fold(game) else "Any hand"}
    rows = [[label, *actions(result, True)] for result, label in labels.items()]
    if not game.dealer.always_qualifies:
        columns = zip(*(actions(result, False) for result in Result), strict=True)
        either = [one[0] if len(set(one)) == 1 else "by the hands, as above" for one in columns]
        rows.append(["Dealer does not qualify", *either])
    if may_fold(game):
        shares = [*(wager.fold_loses for wager in game.wagers.values()), Fraction(1)]
        taken = ["take" if share == 1 else f"take {share_in_words(share)}" for share in shares]
        if len(game.raises.decisions) == 1:
            taken[-1] = "not made"
        rows.append(["Player folds", *taken])
    return Table("", ["", *names], rows, tuple(range(len(names) + 1)))


def _action(results: Iterable[WagerResult]) -> str:
    settled = list(results)
    only_pushes = not any(one.net for one in settled if one.line is not None)

    def word(result: WagerResult) -> str:
        if result.line is not None and only_pushes:
            return "push a hand that its table lists" if any(one.net for one in settled) else "push"
        if result.reason is Reason.PAID_ON_LOSS:
            return "pay by the table for a loss"
        if result.line is not None:
            return "pay by the table"
        if result.net > 0:
            return "pay 1 to 1"
        return "take" if result.net else "push"

    return ", or else ".join(dict.fromkeys(map(word, settled)))
