"""A priced strategy: its card, what may be claimed for it, and what each line costs."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from house.analysis.pricing import PricedStrategy
from house.analysis.results import fraction_text
from house.analysis.solver.line_costs import Mistake
from house.cards import format_cards
from house.game.model import Game
from house.game.strategy.conditions import BEST_HAND
from house.game.strategy.files import Strategy, bet_heading
from house.game.words import choice_in_words, listing, moves_in_words
from house.game.words.stages import stages
from house.present.blocks import Block, Callout, Cell, Heading, Number, Steps, Table
from house.present.figures import figure_table, main_figures, percent, rates
from house.present.return_tables import return_table
from house.ranges import Range

_MISTAKES = 2  # shown for each line; the JSON has more
_FOR_BETS = "Follow the first line that fits."
_FOR_THE_POINT = (
    "Any card may be the point at first. Each line in turn narrows the choice; skip a line that "
    "would leave no card."
)
_NO_RULE = "This card has no rule for this decision."


def decisions(game: Game) -> dict[str, str]:
    """Each of a game's decisions, such as "the bet on the flop", by its part of a strategy."""
    named = {}
    for stage in stages(game):
        if stage.sets_point:
            named["point"] = "the point"
        if stage.decision:
            named[stage.name] = f"the bet {stage.when}"
    return named


def _unruled(priced: PricedStrategy) -> list[str]:
    return [decisions(priced.game)[part] for part in priced.unruled]


def play_name(priced: PricedStrategy) -> str:
    """The strategy's name, for a row of figures. It says if they need best play too."""
    if left := _unruled(priced):
        return f"{priced.strategy.name}, with best play for {listing(left, 'and')}"
    return priced.strategy.name


def card_claim(priced: PricedStrategy, places: int = 2) -> str:
    """What following a card gives. Only a card that covers every decision has an edge."""
    edge, left = percent(-priced.expected_return, places), _unruled(priced)
    if not left:
        gives = f"Following this card gives the house {edge} of the ante."
        if not priced.cost:
            return f"{gives} This is best play: no strategy does better."
        least = Fraction(1, 100 * 10**places)
        cost = percent(max(priced.cost, least), places)
        under = "under " if priced.cost < least else ""
        return f"{gives} That is {under}{cost} of the ante more than best play does."
    return (
        f"This card has no rule for {listing(left, 'or')}, so it has no house edge of its own. "
        f"The house gets at least {edge} of the ante, and more unless you play perfectly there."
    )


def _for_the_point(strategy: Strategy) -> str:
    if strategy.point is None or strategy.point.prefer == ((BEST_HAND,),):
        return ""
    return _FOR_THE_POINT


def card_length(strategy: Strategy) -> str:
    """How many lines a strategy has, and how they are counted."""
    counted = ["A closing “otherwise” with no number is extra."]
    if any(isinstance(one.value, Range) for one in strategy.conditions):
        counted.append("Each three terms of a range count as a line.")
    if strategy.point and (BEST_HAND,) in strategy.point.prefer:
        counted.append("Playing your best hand counts as none.")
    lines = "1 line" if strategy.lines == 1 else f"{strategy.lines} lines"
    return " ".join([f"It has {lines}.", *counted])


def card_lists(priced: PricedStrategy) -> list[Steps]:
    """A list for each decision, in the order of play, with how to read it or that it is empty."""
    parts, lists = priced.strategy.parts(priced.game), []

    def add(part: str, title: str, how: str) -> None:
        if part in parts:
            lists.append(Steps(parts[part].lines, title, lead=how))
        elif part in priced.unruled:
            lists.append(Steps([], title, lead=_NO_RULE))

    for stage in stages(priced.game):
        if stage.sets_point:
            add("point", f"The point, {stage.when}", _for_the_point(priced.strategy))
        if stage.decision:
            add(stage.name, bet_heading(priced.game, stage.street), _FOR_BETS)
    return lists


def card_blocks(priced: PricedStrategy) -> list[Block]:
    """The card as a player gets it."""
    return [*card_lists(priced), card_claim(priced)]


def priced_verdict(priced: PricedStrategy) -> str:
    """Two lines for a designer, and a third if the figures rest on best play."""
    lines = [
        f"House edge {percent(-priced.expected_return)}, against {percent(-priced.best_return)} "
        "with best play.",
        f"The strategy costs {percent(priced.cost)} of the ante.",
    ]
    if left := _unruled(priced):
        lines = [
            f"House edge at least {percent(-priced.expected_return)}, against "
            f"{percent(-priced.best_return)} with best play.",
            f"The strategy costs at least {percent(priced.cost)} of the ante.",
            f"It has no rule for {listing(left, 'or')}. These figures assume perfect play there.",
        ]
    return "\n".join(lines)


def priced_blocks(priced: PricedStrategy) -> list[Block]:
    """All that the `strategy` command prints."""
    analysis, strategy, game = priced.analysis, priced.strategy, priced.game
    title = strategy.name if game.name in strategy.name else f"{game.name}: {strategy.name}"
    verdict = Callout(
        f"{priced_verdict(priced)}\nExact, over all {analysis.deals:,} deals.\n"
        f"Expected return: {fraction_text(priced.expected_return)}"
    )
    return [
        Heading(title, top=True),
        strategy.description,
        verdict,
        *_line_tables(priced),
        card_length(strategy),
        *([mistake_table(priced)] if priced.cost else []),
        figure_table("With this play", [*main_figures(analysis), *rates(analysis)]),
        return_table(analysis, "Return table"),
        verdict,
    ]


def mistake_table(priced: PricedStrategy) -> Table:
    """The worst mistakes of each line, the costliest line first."""
    rows: list[list[Cell]] = []
    for line in sorted(priced.lines, key=lambda line: -line.cost):
        if line.mistakes:
            rows.append([f"{line.heading}: {line.text}"])
        for mistake in line.mistakes[:_MISTAKES]:
            rows.append([f"  {mistake_in_words(priced.game, mistake)}", Number(mistake.cost, 3)])
    return Table("Worst mistakes, with their cost in antes", ("Mistake", "Cost"), rows)


def mistake_in_words(game: Game, mistake: Mistake) -> str:
    """Such as "Ah Kh 9c on Th 7h 2h: point 9c, bet 2; best is point Ah, bet 2"."""
    known, past = format_cards(mistake.hole), []
    if mistake.board:
        known += f" on {format_cards(mistake.board)}"
    if mistake.shown is not None:
        known += f" against {mistake.shown}"
    if mistake.point is not None:
        past.append(f"point {mistake.point}")
    if any(move.size for move in mistake.earlier):
        past.append(moves_in_words(game, mistake.earlier, heading=False))
    if past:
        known += f" ({', '.join(past)})"
    chosen, best = (choice_in_words(game, choice) for choice in (mistake.chosen, mistake.best))
    return f"{known}: {chosen}; best is {best}"


def curve_table(curve: Sequence[tuple[int, float]], deals: int) -> Table:
    """The estimated cost of the best card of each length, from a search of so many deals."""
    rows: list[list[Cell]] = [[str(lines), Number.share(cost, 2)] for lines, cost in curve if lines]
    note = f"Unlike the figures above, these are estimates, from a search of {deals:,} deals."
    return Table("Cost against the number of lines", ["Lines", "Cost"], rows, note=note)


def _line_tables(priced: PricedStrategy) -> list[Table]:
    tables = []
    for (part, heading), lines in groupby(priced.lines, lambda line: (line.part, line.heading)):
        rows: list[list[Cell]] = [
            [str(one.number or ""), one.text, Number.share(one.rate, 2), Number.share(one.cost)]
            for one in lines
        ]
        note = _for_the_point(priced.strategy) if part == "point" else ""
        tables.append(Table(heading, ("", "Line", "Applies", "Costs"), rows, (0, 1), note=note))
    return tables
