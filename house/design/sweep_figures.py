"""The figures that a brief may bound, and what is known of one in a game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement

from house.analysis.protection.seen import read_sees, seen_in_words
from house.design.rack_cards import MAX_CARD_LINES
from house.errors import InputError, MalformedError, show, suggest
from house.game.model import Game
from house.game.round import MAX_SEATS
from house.present.figures import percent
from house.text.toml import plain_word


class Kind(StrEnum):
    """What has to be computed for a figure."""

    MAIN = "main"
    CARD = "card"
    SHARING = "sharing"
    SEEN = "seen"


class Method(StrEnum):
    """How a figure was found."""

    EXACT = "exact"
    """By counting every deal."""
    SAMPLED = "sampled"
    """From a sample of deals, with a standard error."""
    ESTIMATED = "estimated"
    """Roughly, and only to rule a game out."""
    AT_MOST = "at most"
    """It is certainly no higher, however the pays are tuned."""


@dataclass(frozen=True)
class SweepFigure:
    key: str
    label: str
    kind: Kind = Kind.MAIN
    unit: str = "share"
    """A "share" is shown in percent; the other unit is "antes"."""
    count: int = 0
    """A card's lines, or the seats that share."""
    sees: str = ""

    def shown(self, value: float, places: int = 2) -> str:
        return percent(value, places) if self.unit == "share" else f"{value:,.{places}f}"


@dataclass(frozen=True)
class Reading:
    """One figure of one game."""

    value: float
    """A share, such as 0.025 for 2.5%, or a number of antes."""
    method: Method = Method.EXACT
    """How it was found."""
    standard_error: float = 0.0
    """Of a sampled figure."""
    deals: int = 0
    """How many were sampled."""


_MAIN = (
    SweepFigure("house_edge", "House edge"),
    SweepFigure("element_of_risk", "Element of risk"),
    SweepFigure("rtp_per_ante", "RTP per ante"),
    SweepFigure("rtp_per_wager", "RTP per wager"),
    SweepFigure("average_wager", "Average wager", unit="antes"),
    SweepFigure("standard_deviation", "Standard deviation", unit="antes"),
    SweepFigure("largest_payout", "Largest payout", unit="antes"),
    SweepFigure("raise_rate", "Raises"),
    SweepFigure("fold_rate", "Folds"),
    SweepFigure("win_rate", "Wins"),
    SweepFigure("push_rate", "Pushes"),
    SweepFigure("loss_rate", "Losses"),
    SweepFigure("qualify_rate", "Dealer qualifies"),
)
_CARDS = ("dealer", "flop", "turn", "river")
_TELLING_WORDS = {Kind.SHARING: "shar|seat|collu", Kind.SEEN: "see|leak", Kind.CARD: "card|line"}


@cache
def all_figures() -> dict[str, SweepFigure]:
    """By key. The main game's come first."""
    return {figure.key: figure for figure in (*_MAIN, *_others())}


def sweep_figures(game: Game) -> list[SweepFigure]:
    """Those that a brief for this game may bound, with its own names for the seen cards."""
    found = []
    for figure in all_figures().values():
        try:
            cards = seen_in_words(game, read_sees(game, figure.sees or None))
        except InputError:
            continue
        found.append(replace(figure, label=f"House edge with {cards} seen") if cards else figure)
    return found


def find_figure(typed: str) -> SweepFigure:
    """By its key or its label, in any case and with any separators."""
    word = re.sub("_line$", "_lines", plain_word(typed)).replace("_seats_", "_")
    for figure in all_figures().values():
        if word in (figure.key, plain_word(figure.label)):
            return figure
    raise MalformedError(f"{show(typed)} is not a figure; {_mend(word)}")


def _mend(word: str) -> str:
    """The nearest key. Where a key has a number in it, one example stands for the rest."""
    number = int(found[0]) if (found := re.search(r"\d{1,9}", word)) else 6
    kind = next((k for k, words in _TELLING_WORDS.items() if re.search(words, word)), None)
    if kind is Kind.CARD:
        fits = 1 <= number <= MAX_CARD_LINES
        return f"did you mean 'cost_of_{number}_lines'?" if fits else _limit(1, MAX_CARD_LINES)
    if kind is Kind.SHARING:
        fits = 2 <= number <= MAX_SEATS
        return f"did you mean 'edge_with_{number}_sharing'?" if fits else _limit(2, MAX_SEATS)
    if kind is Kind.SEEN:
        cards = "_".join([card for card in _CARDS if card in word][:2]) or "dealer"
        return f"did you mean 'edge_with_{cards}_seen'?"
    if word == "edge":
        return "did you mean 'house_edge'?"
    examples = ["cost_of_6_lines", "edge_with_6_sharing", "edge_with_dealer_seen"]
    return suggest(word, [*(figure.key for figure in _MAIN), *examples])


def _limit(least: int, most: int) -> str:
    return f"its number should be from {least} to {most}"


def _others() -> Iterator[SweepFigure]:
    for lines in range(1, MAX_CARD_LINES + 1):
        label = f"Cost of {'an' if lines in (8, 11, 18) else 'a'} {lines}-line card"
        yield SweepFigure(f"cost_of_{lines}_lines", label, Kind.CARD, count=lines)
    for seats in range(2, MAX_SEATS + 1):
        label = f"House edge with {seats} seats sharing"
        yield SweepFigure(f"edge_with_{seats}_sharing", label, Kind.SHARING, count=seats)
    pairs = [
        two
        for two in combinations_with_replacement(_CARDS, 2)
        if two[0] == "dealer" or two[0] != two[1]
    ]
    for cards in [*((card,) for card in _CARDS), *pairs]:
        key, label = (
            f"edge_with_{'_'.join(cards)}_seen",
            f"House edge with {' and '.join(cards)} seen",
        )
        yield SweepFigure(key, label, Kind.SEEN, sees=",".join(cards))
