"""The rules of a round, as named clauses."""

from dataclasses import dataclass

from house.game.deal import HOLDEM, HandRule, Street
from house.game.keys import said
from house.game.lines import ANY_HAND
from house.game.model import Game
from house.game.paytable import Paytable
from house.game.ranking import FIVE_CARD
from house.game.sides import DealerHand
from house.game.wagers import IfUnqualified, Otherwise, Raises, Wager
from house.game.words.bets import (
    may_fold,
    opening_wagers,
    own_name,
    riding_streets,
    sizes_needing,
    surrendered,
    the_wager,
)
from house.game.words.dealer import how_calls_count, qualifier_in_words
from house.game.words.phrases import (
    a_hand,
    antes,
    capital,
    card_count,
    listing,
    number_word,
    ranking_in_words,
    sentences,
)
from house.game.words.side_bets import side_bet_clauses
from house.game.words.stages import Stage, stages


@dataclass(frozen=True)
class RuleClauses:
    """A game's rules, a paragraph to a subject. A clause that the game lacks is empty."""

    opening: str
    """What is staked, and what is dealt first."""
    streets: tuple[str, ...]
    """What is dealt and decided next, in order."""
    hand: str
    """Which cards make the player's hand."""
    ranking: str
    """The order of hands, where it is not poker's."""
    dealer: str
    """Which cards the dealer plays."""
    qualifying: str
    """What the dealer needs, and what happens without it."""
    showdown: str
    """How the wagers are settled."""
    bonus: str
    """What is paid on top, win or lose."""
    cap: str
    """The most that a round can win."""
    side_bets: tuple[str, ...]
    """What holds for all side bets, and then one for each."""

    @property
    def main_game(self) -> list[str]:
        """The steps of a round, side bets apart."""
        hand, dealer = sentences(self.hand, self.ranking), sentences(self.dealer, self.qualifying)
        steps = [self.opening, *self.streets, hand, dealer, self.showdown, self.bonus, self.cap]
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
        ranking="" if game.ranking == FIVE_CARD else ranking_in_words(game.ranking),
        dealer=_dealer(game) if game.dealer else "",
        qualifying=_qualifying(game) if game.dealer else "",
        showdown=_showdown(game, voice) if game.dealer else _against_the_tables(game),
        bonus=_bonus(game),
        cap=cap,
        side_bets=side_bet_clauses(game),
    )


def needs_in_words(game: Game, street: Street) -> str:
    """The hands that a street's sizes need; empty if any hand may bet any size."""
    so_far = "" if game.board.after(street) is None else " so far"
    if game.point_street is not None and game.point_street <= street:
        so_far += ", in the V as it is set"
    return sentences(
        *(
            f"A bet of {antes(sizes)} needs {a_hand(hand, game.ranking)} or better{so_far}."
            for hand, sizes in sizes_needing(game.raises.decisions[street]).items()
        )
    )


def _opening(game: Game, voice: _Voice) -> str:
    s = voice.verb_ending
    side_bets = ", with any side bets," if game.side_bets else ","
    dealt = (
        f"{capital(voice.subject)} place{s} {opening_wagers(game)}{side_bets} and get{s} "
        f"{card_count(game.player.cards)}."
    )
    if not game.dealer:
        return dealt
    if game.dealer.shows:
        dealer = "The dealer's first card is dealt face up; no other is seen"
    else:
        dealer = "No card of the dealer's is seen"
    return f"{dealt} {dealer} until the last decision is made."


def _streets(game: Game, voice: _Voice) -> tuple[str, ...]:
    """Streets that ask nothing are told together with the next that does."""
    steps: list[str] = []
    dealt: list[Stage] = []
    for stage in stages(game):
        if stage.cards:
            dealt.append(stage)
        if stage.asks:
            steps.append(sentences(_dealt(dealt), _point(stage, voice), _bet(game, stage, voice)))
            dealt = []
    if dealt:
        steps.append(_dealt(dealt))
    return tuple(steps)


def _dealt(dealt: list[Stage]) -> str:
    if not dealt:
        return ""
    names = [stage.cards_name for stage in dealt]
    if len(names) > 1 and all(name.endswith(" community card") for name in names):
        places = [name.removesuffix(" community card") for name in names]
        names = [f"{listing(places, 'and')} community cards"]
    verb = "is" if len(names) == 1 and not names[0].endswith("cards") else "are"
    return f"The {listing(names, 'and')} {verb} dealt."


def _point(stage: Stage, voice: _Voice) -> str:
    if not stage.sets_point:
        return ""
    return (
        f"{capital(voice.subject)} set{voice.verb_ending} the V: one card is the point and plays "
        "with each of the other two, and the better of those two hands counts."
    )


def _bet(game: Game, stage: Stage, voice: _Voice) -> str:
    if stage.decision is None:
        return ""
    s, name = voice.verb_ending, own_name(game, stage.street)
    who = capital(voice.if_not_raised if stage.only_if_not_raised else voice.subject)
    needs = needs_in_words(game, stage.street)
    if stage.decision.otherwise is Otherwise.TAKE_BACK:
        bet = name or f"the bet of {antes(stage.decision.bet)}"
        return sentences(f"{who} let{s} {bet} ride, or take{s} it back.", needs)
    bets = f"{who} bet{s} {antes(stage.decision.bet)}" + (f" on {name}" if name else "")
    if stage.decision.otherwise is Otherwise.CHECK:
        return sentences(f"{bets}, or check{s}.", needs)
    still_out = any(street > stage.street for street in riding_streets(game))
    return sentences(
        f"{bets}, or fold{s} and lose{s} {_lost_by_folding(game, stage)}.",
        "A fold gets back any bet that has not yet been let ride." if still_out else "",
        needs,
    )


def _lost_by_folding(game: Game, stage: Stage) -> str:
    raised_before = min(game.raises.decisions) < stage.street and not game.raises.only_one
    if not (part := surrendered(game)):
        wagers = [the_wager(game, name) for name in game.wagers]
        return listing([*wagers, *(["any earlier bet"] if raised_before else [])], "and")
    if raised_before or any(wager.fold_loses == 1 for wager in game.wagers.values()):
        return f"what was staked, but only {part}"
    return part


def _hand(game: Game, voice: _Voice) -> str:
    hand, size = f"{capital(voice.whose)} hand is", game.ranking.cards
    held, shared = number_word(game.player.cards), number_word(game.board.size)
    every_card_plays = game.player.cards + game.board.size == size
    if not game.board.size:
        if every_card_plays:
            return "" if voice is _YOU else f"All {held} cards make {voice.whose} hand."
        return f"{hand} the best {number_word(size)} of the {held} cards held."
    if game.board == HOLDEM:
        board, own = f"the {shared} on the board", "hole cards"
    else:
        board = f"the {shared} community cards" if game.board.size > 1 else "the community card"
        own = "cards held"
    if game.player.rule is HandRule.V:
        return (
            f"{hand} the best {card_count(size)} from {board} and at most two {own}: the two "
            "outer cards of the V never play together."
        )
    if every_card_plays:
        return f"{hand} the {held} {own} together with {board}."
    return f"{hand} the best {card_count(size)} from {board} and the {held} {own}."


def _dealer(game: Game) -> str:
    cards, size = game.dealer.cards, game.ranking.cards
    if game.dealer.hand is not DealerHand.ANY:
        plays = said(game.dealer, "hand")
        return f"After the last decision, the dealer's cards come face up. {plays}"
    turned = f"After the last decision, the dealer's {card_count(cards)} come face up."
    if game.board.size:
        shared = "community cards" if game.board.size > 1 else "community card"
        return f"{turned} Any of them may play with the {shared}."
    return turned if cards == size else f"{turned} The best {number_word(size)} play."


def _main_wagers(game: Game) -> dict[str, Wager | Raises]:
    wagers: dict[str, Wager | Raises] = {**game.wagers}
    if game.raises.decisions:
        wagers["raises"] = game.raises
    return wagers


def _when_settled(game: Game, wager: str) -> str:
    """As `the_wager`, but raises with no name are "the bet", or "each bet" if there can be more."""
    several = len(game.raises.decisions) > 1 and not game.raises.only_one
    name = the_wager(game, wager)
    return name if name != "a bet" else "each bet" if several else "the bet"


def _qualifying(game: Game) -> str:
    if game.dealer.always_qualifies:
        return "The dealer always qualifies."
    effects = [
        f"{_when_settled(game, name)} {said(wager, 'if_unqualified')}"
        for name, wager in _main_wagers(game).items()
    ]
    needs = f"The dealer needs {qualifier_in_words(game)} to qualify."
    if game.dealer.calls:
        needs = f"To qualify, or call, the dealer needs {qualifier_in_words(game)}."
    return sentences(
        needs,
        how_calls_count(game),
        f"If the dealer does not qualify, {listing(effects, 'and')}.",
    )


def _showdown(game: Game, voice: _Voice) -> str:
    paid, returned = [], []
    for name, wager in _main_wagers(game).items():
        if wager.pays and _only_pushes(wager.pays):
            returned.append(_when_settled(game, name))
        else:
            paid.append(f"{_when_settled(game, name)} {_win(game, wager.pays)}")
    wins = [f"pays {listing(paid, 'and')}"] if paid else []
    if returned:
        wins.append(f"returns {listing(returned, 'and')}")
    beaten = [
        f"Beaten with {_lowest(game, table)} or better, {the_wager(game, name)} is "
        + ("returned." if _only_pushes(table) else "paid by its table for a loss.")
        for name, wager in game.wagers.items()
        if (table := wager.pays_on_loss)
    ]
    if game.dealer.always_qualifies:
        start = "The"
    elif any(wager.if_unqualified == IfUnqualified.PLAY for wager in _main_wagers(game).values()):
        start = "For each wager still in play, the"
    else:
        start = "If the dealer qualifies, the"
    tie = said(game.dealer, "wins_ties")
    if game.player.wins_ties:
        tie = f"A tie counts as {voice.whose} win."
    return sentences(f"{start} better hand wins. A win {', and '.join(wins)}.", tie, *beaten)


def _against_the_tables(game: Game) -> str:
    """Wagers whose tables end on the same line are told together."""
    by_ending: dict[str, list[str]] = {}
    for name, wager in _main_wagers(game).items():
        assert wager.pays
        takes_all = wager.pays.lines[-1].line == ANY_HAND
        ending = "" if takes_all else _lowest(game, wager.pays)
        by_ending.setdefault(ending, []).append(the_wager(game, name))
    told = ["There is no dealer's hand to beat."]
    for lowest, wagers in by_ending.items():
        who = capital(listing(wagers, "and").replace(" and a bet", " and every bet"))
        if len(wagers) == 1:
            paid, lose = f"{who} is paid by its table", "loses"
        else:
            paid, lose = f"{who} are paid by their tables", "lose"
        told.append(f"{paid}, and {lose} with less than {lowest}." if lowest else f"{paid}.")
    return sentences(*told)


def _bonus(game: Game) -> str:
    whatever = ", whatever the dealer holds" if game.dealer else ""
    told = [
        f"With {_lowest(game, wager.bonus)} or better, {the_wager(game, name)} also earns a bonus "
        f"by its table{whatever}."
        for name, wager in game.wagers.items()
        if wager.bonus
    ]
    return sentences(*told, "A fold forfeits a bonus." if told and may_fold(game) else "")


def _only_pushes(table: Paytable) -> bool:
    return not any(pay for _, pay in table)


def _lowest(game: Game, table: Paytable) -> str:
    return a_hand(table.lines[-1].line, game.ranking)


def _win(game: Game, pays: Paytable | None) -> str:
    if not pays:
        return "1 to 1"
    if pays.lines[-1].line != ANY_HAND:
        return f"by its table (it is returned below {_lowest(game, pays)})"
    return "by its table"
