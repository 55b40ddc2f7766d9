"""The rules of a round, as named clauses."""

from dataclasses import dataclass
from fractions import Fraction

from house.game.amounts import format_share, format_sum
from house.game.deal import HandRule
from house.game.keys import said
from house.game.lines import ANY_HAND
from house.game.model import Game
from house.game.paytable import Paytable
from house.game.side_bets import SideBet, SideCards, Uses
from house.game.side_kinds import side_kind
from house.game.wagers import Otherwise
from house.game.words.dealer import how_calls_count, qualifier_in_words
from house.game.words.phrases import (
    a_hand,
    antes,
    capital,
    card_count,
    listing,
    number_word,
    paytable_in_words,
    sentences,
)
from house.game.words.stages import Stage, opening_wagers, stages


@dataclass(frozen=True)
class RuleClauses:
    """A game's rules, a paragraph to a subject. A clause that the game lacks is empty."""

    opening: str
    """What is staked, and what is dealt first."""
    streets: tuple[str, ...]
    """What is dealt and decided next, in order."""
    hand: str
    """Which cards make the player's hand."""
    dealer: str
    """Which cards the dealer plays."""
    qualifying: str
    """What the dealer needs, and what happens without it."""
    showdown: str
    """How the wagers are settled."""
    cap: str
    """The most that a round can win."""
    side_bets: tuple[str, ...]
    """What holds for all side bets, and then one for each."""

    @property
    def main_game(self) -> list[str]:
        """The steps of a round, side bets apart."""
        dealer = sentences(self.dealer, self.qualifying)
        steps = [self.opening, *self.streets, self.hand, dealer, self.showdown, self.cap]
        return [step for step in steps if step]

    @property
    def steps(self) -> list[str]:
        """Every clause, in the order of play."""
        return [*self.main_game, *self.side_bets]


@dataclass(frozen=True)
class _Voice:
    """How the rules speak of the player."""

    subject: str
    whose: str
    verb_ending: str
    if_not_raised: str


_THE_PLAYER = _Voice("the player", "the player's", "s", "a player who has not raised")
_YOU = _Voice("you", "your", "", "if you have not raised, you")


def rules_in_words(game: Game) -> list[str]:
    """The round from ante to settlement, one step to a paragraph. Paytables are referred to."""
    return rule_clauses(game).steps


def rule_clauses(game: Game, *, to_player: bool = False) -> RuleClauses:
    """The rules by subject. With `to_player` they say "you", as a rack card does."""
    voice = _YOU if to_player else _THE_PLAYER
    cap = ""
    if game.max_payout:
        cap = f"A round's net win, side bets apart, is capped at {antes([game.max_payout])}."
    return RuleClauses(
        opening=_opening(game, voice),
        streets=_streets(game, voice),
        hand=_hand(game, voice),
        dealer=_dealer(game),
        qualifying=_qualifying(game),
        showdown=_showdown(game),
        cap=cap,
        side_bets=_side_bets(game),
    )


def side_bet_cards(game: Game, side_bet: SideBet) -> str:
    return side_kind(game, side_bet).describe()


def money_in_words(bet: SideBet) -> str:
    """A side bet's stake, meters and envy; empty if it has no fixed stake."""
    if not bet.stake:
        return ""
    told = [f"{bet.name} costs {format_sum(bet.stake, bet.currency)}."]
    if any(not isinstance(pay, Fraction) for _, pay in bet.pays):
        paid = "a sum or a share of a meter" if bet.meters else "a sum"
        told.append(f"When it wins {paid}, the stake is not returned.")
    told += [
        f"The {meter.name} meter starts at {format_sum(meter.seed, bet.currency)} and gains "
        f"{format_share(meter.contribution)} of every stake."
        for meter in bet.meters
    ]
    if bet.meters:
        told.append(
            "A share is taken out of its meter, and after 100% the house puts the seed back. When "
            "several players hit one meter, smaller shares are paid first, each from what is then "
            "in it, and players who hit the same share divide their total equally."
        )
    if bet.envy:
        told.append(
            f"A winner earns every other player with the bet: {paytable_in_words(bet.envy)}."
        )
    return sentences(*told)


def _opening(game: Game, voice: _Voice) -> str:
    s = voice.verb_ending
    side_bets = ", with any side bets," if game.side_bets else ","
    if game.dealer.shows:
        dealer = "The dealer's first card is dealt face up; no other is seen"
    else:
        dealer = "No card of the dealer's is seen"
    return (
        f"{capital(voice.subject)} place{s} {opening_wagers(game)}{side_bets} and get{s} "
        f"{card_count(game.player.cards)}. {dealer} until the last decision is made."
    )


def _streets(game: Game, voice: _Voice) -> tuple[str, ...]:
    """Streets that ask nothing are told together with the next that does."""
    steps: list[str] = []
    dealt: list[Stage] = []
    for stage in stages(game):
        if stage.cards:
            dealt.append(stage)
        if stage.asks:
            steps.append(sentences(_dealt(dealt), _point(stage, voice), _bet(stage, voice)))
            dealt = []
    if dealt:
        steps.append(_dealt(dealt))
    return tuple(steps)


def _dealt(dealt: list[Stage]) -> str:
    if not dealt:
        return ""
    verb = "is" if len(dealt) == 1 else "are"
    return f"The {listing([stage.name for stage in dealt], 'and')} {verb} dealt."


def _point(stage: Stage, voice: _Voice) -> str:
    if not stage.sets_point:
        return ""
    return (
        f"{capital(voice.subject)} set{voice.verb_ending} the V: one card is the point and plays "
        "with each of the other two, and the better of those two hands counts."
    )


def _bet(stage: Stage, voice: _Voice) -> str:
    if stage.decision is None:
        return ""
    s = voice.verb_ending
    who = voice.if_not_raised if stage.only_if_not_raised else voice.subject
    folds = stage.decision.otherwise is Otherwise.FOLD
    otherwise = f"fold{s} and lose{s} what was staked" if folds else f"check{s}"
    return f"{capital(who)} bet{s} {antes(stage.decision.bet)}, or {otherwise}."


def _hand(game: Game, voice: _Voice) -> str:
    best = (
        f"{capital(voice.whose)} hand is the best {card_count(game.ranking.cards)} from the "
        f"{number_word(game.board.size)} on the board and"
    )
    if game.player.rule is HandRule.V:
        return f"{best} at most two hole cards: the two outer cards of the V never play together."
    return f"{best} the {number_word(game.player.cards)} hole cards."


def _dealer(game: Game) -> str:
    return sentences(
        "After the last decision, the dealer's cards come face up.", said(game.dealer, "hand")
    )


def _qualifying(game: Game) -> str:
    if game.dealer.always_qualifies:
        return "The dealer always qualifies."
    effects = [f"the {name} {said(one, 'if_unqualified')}" for name, one in game.wagers.items()]
    if game.raises.decisions:
        effects.append(f"a bet {said(game.raises, 'if_unqualified')}")
    needs = f"The dealer needs {qualifier_in_words(game)} to qualify."
    if game.dealer.calls:
        needs = f"To qualify, or call, the dealer needs {qualifier_in_words(game)}."
    return sentences(
        needs,
        how_calls_count(game),
        f"If the dealer does not qualify, {listing(effects, 'and')}.",
    )


def _showdown(game: Game) -> str:
    wins = [f"the {name} {_win(wager.pays)}" for name, wager in game.wagers.items()]
    if game.raises.decisions:
        wins.append(f"a bet {_win(game.raises.pays)}")
    beaten = [
        f"Beaten with {a_hand(wager.pays_on_loss.lines[-1].line)} or better, the {name} is paid "
        "by its table for a loss."
        for name, wager in game.wagers.items()
        if wager.pays_on_loss
    ]
    start = "The" if game.dealer.always_qualifies else "Where the hands decide, the"
    return sentences(
        f"{start} better hand wins. A win pays {listing(wins, 'and')}.",
        said(game.dealer, "wins_ties"),
        *beaten,
    )


def _win(pays: Paytable | None) -> str:
    if not pays:
        return "1 to 1"
    lowest = pays.lines[-1].line
    if lowest != ANY_HAND:
        return f"by its table (it is returned below {a_hand(lowest)})"
    return "by its table"


def _side_bets(game: Game) -> tuple[str, ...]:
    if not game.side_bets:
        return ()
    each = [
        sentences(f"{bet.name} is paid on {side_bet_cards(game, bet)}.", money_in_words(bet))
        for bet in game.side_bets
    ]
    return sentences("Side bets stay live whatever else happens.", _any_point(game)), *each


def _any_point(game: Game) -> str:
    uses = {bet.uses for bet in game.side_bets if bet.cards is not SideCards.HOLE}
    if game.player.rule is not HandRule.V or not uses:
        return ""
    if uses == {Uses.BOTH_HANDS}:
        return "The point that was set does not bind them: the V is set as is best for the bet."
    return "The point that was set does not bind them: the two outer cards may play together."
