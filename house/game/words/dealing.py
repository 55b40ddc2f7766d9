"""The order of dealing: no card leaves the deck before the players may know it."""

from house.game.deal import Street
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.game.sides import DealerHand
from house.game.wagers import Decision, Otherwise
from house.game.words.bets import (
    opening_wagers,
    own_name,
    surrendered,
)
from house.game.words.dealer import how_calls_count, qualifier_in_words
from house.game.words.phrases import card_count, listing, multiples, sentences
from house.game.words.rules import needs_in_words
from house.game.words.side_bets import lost_on_a_fold
from house.game.words.stages import Stage, stages

AGAINST_SHARING = (
    "Deal the players' cards face down, and let nobody show or describe a hand until the last "
    "decision is made."
)
AGAINST_LATE_SIDE_BETS = "Close the side bets before any card leaves the deck."
AGAINST_SEEING_THE_DEALER = "Deal the dealer's cards only after the last decision."

_DEALER_SETS = {
    DealerHand.BEST_TWO: "Push forward the two that make the best hand with the board.",
    DealerHand.FIRST_POINT: "Set them in a V, with the first dealt as the point.",
    DealerHand.HIGH_POINT: "Set them in a V, with the highest as the point (the first dealt among "
    "equals).",
}


def order_of_dealing(game: Game) -> list[str]:
    """What the dealer does, step by step, from the shuffle until the hands are compared."""
    side_bets = " and has placed any side bets" if game.side_bets else ""
    steps = [
        "Shuffle one deck of 52 cards, with no jokers, and cut it onto a cover card. Do so before "
        "every round.",
        f"Check that each player, up to {MAX_SEATS}, has {opening_wagers(game)}{side_bets}. Call "
        '"no more bets" before a card leaves the deck.',
        f"From the dealer's left, deal a packet of {card_count(game.player.cards)} face down to "
        "each player. No hand may be shown or described.",
    ]
    if game.dealer.shows:
        steps.append("Deal the dealer's first card face up.")
    steps += [_street(game, stage) for stage in stages(game) if stage.cards or stage.asks]
    return [*steps, _dealers_cards(game)] if game.dealer else steps


def against_seeing(game: Game, street: Street) -> str:
    """What keeps a card of this street from being seen in time to be of use."""
    before = [stage for stage in stages(game) if stage.asks and stage.street < street]
    name = game.board.cards_named(street)
    if not before:
        return f"Nothing is decided before the {name}, so only side bets need to be closed first."
    return (
        f"Leave the {name} in the deck until every decision {before[-1].when} is made, and burn "
        "a card before it."
    )


def _street(game: Game, stage: Stage) -> str:
    told = []
    if stage.cards:
        count = "" if "card" in stage.cards_name else f", {card_count(stage.cards)},"
        told.append(f"Burn a card. Deal the {stage.cards_name}{count} face up.")
    if stage.sets_point:
        told.append("Ask each player in turn to set their cards in a V, one as the point.")
    if decision := stage.decision:
        who = "who has not raised" if stage.only_if_not_raised else "in turn"
        told.append(f"Ask each player {who} to {_asked(game, stage, decision)}.")
        if needs := needs_in_words(game, stage.street):
            told += [needs, "Check that when the hand is turned up."]
        if decision.otherwise is Otherwise.FOLD:
            told.append(_after_a_fold(game))
    return sentences(*told)


def _asked(game: Game, stage: Stage, decision: Decision) -> str:
    name = own_name(game, stage.street)
    if decision.otherwise is Otherwise.TAKE_BACK:
        return f"let {name or 'this bet'} ride or take it back, and push back each that is taken"
    spot = f" on {name}" if name else ""
    return f"bet {multiples(decision.bet)} the ante{spot}, or {decision.otherwise}"


def _after_a_fold(game: Game) -> str:
    lost = lost_on_a_fold(game)
    only = f", but only {surrendered(game)}" if surrendered(game) else ""
    told = [f"Collect the main-game stakes of those who fold{only}."]
    if lost:
        told.append(f"Collect their stakes on {listing(lost, 'and')} too.")
    if len(game.side_bets) > len(lost):
        other = "other " if lost else ""
        told.append(f"Tuck their cards under any {other}side bets, which stay live.")
    return sentences(*told)


def _dealers_cards(game: Game) -> str:
    hidden = card_count(game.dealer.cards - game.dealer.shows)
    if game.dealer.shows:
        hidden = f"other {hidden.removeprefix('one ')}"
    needs = qualifier_in_words(game)
    return sentences(
        f"Only now, after the last decision, burn a card and deal the dealer's {hidden} face up.",
        _dealer_sets(game),
        f"Announce the hand, and whether the dealer has {needs}."
        if needs
        else "Announce the hand.",
        how_calls_count(game),
    )


def _dealer_sets(game: Game) -> str:
    if game.dealer.hand is DealerHand.ANY and game.dealer.cards > game.ranking.cards:
        return "Push forward the cards that make the best hand."
    return _DEALER_SETS.get(game.dealer.hand, "")
