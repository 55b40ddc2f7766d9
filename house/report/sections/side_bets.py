"""Each side bet's return table, and for a progressive its meters and envy."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from house.analysis.return_tables import Outcome
from house.analysis.side_bets import MeterAnalysis, SideBetAnalysis
from house.game.amounts import LOSE, Share, Sum, format_sum
from house.game.model import Game
from house.game.paytable import TableKey
from house.game.round import MAX_SEATS
from house.game.side_bets import OnFold
from house.game.words import money_in_words, side_bet_cards
from house.game.words.phrases import sentences
from house.game.words.side_bets import side_bet_terms
from house.present import figures
from house.present.blocks import (
    INPUT,
    Block,
    Callout,
    Cell,
    Heading,
    Number,
    Table,
    cell_name,
    money,
)
from house.present.drawing import (
    AMBER,
    GREEN,
    INK,
    RULE,
    WHITE,
    Box,
    Caption,
    Drawing,
    Mark,
    Scale,
    Trace,
)
from house.present.figures import Figure, Measure, percent
from house.present.side_bets import folds_note
from house.report.sections.paytables import NamedTable, envy_table, named_table
from house.report.sections.return_tables import WagerTable, live_figures
from house.report.sections.wagers import exactly


@dataclass(frozen=True)
class SideTables:
    """One side bet under one of its options, or by default the one in play."""

    game: Game
    place: int
    side: SideBetAnalysis
    option: str | None = None

    @cached_property
    def pays(self) -> NamedTable:
        return named_table(self.game, TableKey("side_bets", self.side.name), self.option)

    @cached_property
    def wager(self) -> WagerTable:
        rows = self.side.outcomes
        pays: list[Cell] = []
        for row in rows:
            unpaid = "push" if row.result == "push" else "loses"
            pays.append(unpaid if row.line is None else self.pays.pay(row.line))
        nets = ["" if row.line is None else self._net(row.line) for row in rows]
        stakes = [Fraction(1)] * len(rows)
        hits = [n for n, row in enumerate(rows) if self._is_hit(row)]
        key, title = self.pays.key, self.pays.title
        return WagerTable(key, title, self.side, stakes, nets, pays, hits=hits)

    @property
    def options(self) -> "list[SideTables]":
        return [SideTables(self.game, self.place, one, n) for n, one in self.side.options.items()]

    @property
    def return_at_seed(self) -> Number:
        lost = (
            f"-({self._name('mean', n)}-{self._input('seed', n)})"
            f"*{self._drain(meter)}/{self._stake}"
            for n, meter in enumerate(self.side.meters)
        )
        return Number.share(1 + self.side.return_at_seed).live(self._rtp + "".join(lost))

    def tables(self) -> Iterator[Block]:
        yield self.wager.block
        yield f"The expected return is {exactly(self.side.expected_return)} of the stake."
        if self.side.meters:
            headings = "Meter", "Seed", "Gains", "Hit once in", "Mean", "Break-even"
            rows = list(map(self._meter, range(len(self.side.meters))))
            yield Table(f"{self.pays.title}: meters", headings, rows)
        if envy := envy_table(self.game, self.place):
            yield from self._envy(envy)

    def figures(self) -> Table:
        back = 1 + self.side.expected_return
        rtp = Figure("RTP", percent(back), "1 - house edge", Measure.RTP_PER_ANTE, back)
        plain = [one for one in figures.side_bet_figures(self.side) if one.key in _PLAIN]
        table = live_figures("", [*plain, rtp], self.wager)
        if not self.side.meters:
            return table
        seeded: list[Cell] = ["RTP at the seed", self.return_at_seed, "every meter at its seed"]
        return replace(table, rows=[*table.rows, seeded])

    def _meter(self, n: int) -> list[Cell]:
        meter, sign = self.side.meters[n], self.side.bet.currency
        seed = money(meter.seed, sign).live(name=self._input("seed", n))
        gain = Number.share(meter.contribution, 2).live(name=self._input("gain", n))
        resets = "+".join(f"({share}=1)*{chance}" for share, chance in self._hits(meter))
        drain, mean = self._drain(meter), self._name("mean", n)
        paid_in = f"{gain.name}*{self._stake}+{seed.name}*({resets})"
        fair = f"{mean}-{self.wager.expected_return.formula}*{self._stake}/{drain}"
        return [
            meter.name,
            seed,
            gain,
            Number(1 / meter.hit_rate),
            Number(meter.mean, 2, before=sign).live(f"({paid_in})/{drain}", mean),
            Number(meter.break_even, 2, before=sign).live(fair),
        ]

    def _envy(self, envy: NamedTable) -> Iterator[Table]:
        rows: list[list[Cell]] = []
        for n, row in enumerate(self.side.envy):
            pay, chance = envy.pay(row.line or 0), self._name("envy chance", n)
            share = Number(row.share, 8, signed=True)
            share = share.live(f"{pay.name}*{chance}/{self._stake}", self._name("envy", n))
            rows.append([row.hand, pay, Number(row.probability, 8, name=chance), share])
        added = f"SUM({self._name('envy')})" if rows else "0"
        rows.append(["Total", "", "", Number(self.side.envy_return, 8, signed=True).live(added)])
        headings = "Another player's hand", "Pays", "Probability", "Return"
        yield Table(f"{self.pays.title}: envy, from each other player", headings, rows, total=True)
        seats = range(1, MAX_SEATS + 1)
        backs = [
            Number.share(1 + self.side.return_with(n)).live(f"{self._rtp}+{n - 1}*{added}")
            for n in seats
        ]
        yield Table("", ["Players with the bet", *map(str, seats)], [["RTP", *backs]])

    def _is_hit(self, row: Outcome) -> bool:
        if row.line is None:
            return row.net >= 0
        return self.side.bet.pays.lines[row.line].pay != LOSE

    def _net(self, line: int) -> str:
        pay, name = self.side.bet.pays.lines[line].pay, self.pays.pay(line).name
        if isinstance(pay, Share):
            name += "*" + self._name("mean", list(self.side.bet.seeds).index(pay.meter))
        return f"{name}/{self._stake}-1" if isinstance(pay, Sum | Share) else name

    def _hits(self, meter: MeterAnalysis) -> list[tuple[str, str]]:
        """The names of the share and of the chance, for each line that pays from a meter."""
        return [
            (self.pays.pay(row.line).name, self._name("chance", n))
            for n, row in enumerate(self.side.outcomes)
            if row.line is not None
            and isinstance(pay := self.side.bet.pays.lines[row.line].pay, Share)
            and pay.meter == meter.name
        ]

    def _drain(self, meter: MeterAnalysis) -> str:
        return f"({'+'.join(map('*'.join, self._hits(meter)))})"

    def _name(self, *parts: object) -> str:
        return cell_name(self.pays.key, *parts)

    def _input(self, what: str, meter: int) -> str:
        return cell_name(INPUT, what, self.place, meter)

    @property
    def _stake(self) -> str:
        return str(float(self.side.bet.stake or 1))

    @property
    def _rtp(self) -> str:
        return f"1+{self.wager.expected_return.formula}"


_PLAIN = Measure.HOUSE_EDGE, Measure.HIT_RATE, Measure.STANDARD_DEVIATION


def side_bet_blocks(bet: SideTables) -> list[Block]:
    game, side = bet.game, bet.side
    stands = ", whatever the player does"
    counted = "The table counts every way to deal the cards that it looks at."
    if side.bet.on_fold is OnFold.LOSE:
        stands = ", and a fold loses it"
        counted = "The table counts every way to deal the cards that it or a fold depends on."
    blocks: list[Block] = [
        Heading(side.name),
        sentences(
            f"{side.name} is paid on {side_bet_cards(game, side.bet)}{stands}.",
            side_bet_terms(game, side.bet),
            counted,
            "As the stake never grows, the element of risk equals the house edge.",
        ),
        *filter(None, [money_in_words(side.bet), _folds(side)]),
        *(Callout(f"Warning: {warning}.") for warning in side.warnings),
        bet.figures(),
    ]
    if side.meters:
        blocks.append(
            "These figures are for the long run, and for a player alone. Every contribution is "
            "paid out in the end, so a share is valued at its meter's mean, and the standard "
            "deviation leaves out the meter's own swings. A meter breaks even at the amount that "
            "makes the bet fair, with any other meters at their means."
        )
    blocks += [_plot(side, meter) for meter in side.meters]
    return blocks + [block for one in bet.options or [bet] for block in one.tables()]


def _folds(side: SideBetAnalysis) -> str:
    if side.bet.on_fold is OnFold.LOSE and not side.fold_cost:
        return "Best play of the main game never folds a hand that this bet would pay."
    return folds_note(side)


def _plot(side: SideBetAnalysis, meter: MeterAnalysis) -> Drawing:
    """The return against one meter, which is a straight line."""

    def back(amount: Fraction | float) -> float:
        return float(1 + side.return_at({meter.name: Fraction(amount)}))

    sign = side.bet.currency
    named = {"seed": meter.seed, "mean": meter.mean, "break-even": meter.break_even}
    points = {name: amount for name, amount in named.items() if amount >= 0}
    most = 1.15 * float(max(points.values())) or 1
    across = Scale(0, most, 44, 490)
    up = Scale(max(0, min(back(0), 1) - 0.08), max(back(most), 1) + 0.05, 140, 24)
    marks: list[Mark] = [
        Caption(0, 11, f"RTP against the {meter.name[:50]} meter", 9, GREEN, "start", True)
    ]
    for tick in up.ticks:
        marks.append(Trace([(44, up.at(tick)), (490, up.at(tick))], RULE))
        marks.append(Caption(39, up.at(tick) + 2.5, f"{tick:.0%}", 7.5, anchor="end"))
    for tick in across.ticks:
        marks.append(Trace([(across.at(tick), 140), (across.at(tick), 143)], INK))
        marks.append(Caption(across.at(tick), 152, format_sum(Fraction(tick), sign), 7.5))
    marks += [
        Trace([(44, 24), (44, 140), (490, 140)], INK),
        Trace([(44, up.at(1)), (490, up.at(1))], AMBER),
        Trace([(across.at(x), up.at(back(x))) for x in (0, most)], GREEN),
    ]
    words = []
    for place, (name, amount) in enumerate(points.items()):
        x, y = across.at(float(amount)), up.at(back(amount))
        words.append(f"{name} {format_sum(amount, sign)}: {back(amount):.2%}")
        marks += [
            Box(x - 5, y - 5, 10, 10, GREEN, radius=5),
            Caption(x, y + 2.4, "ABC"[place], 7, WHITE, bold=True),
            Caption(44 + 150 * place, 167, f"{'ABC'[place]}: {words[-1]}", 8, INK, "start"),
        ]
    return Drawing(f"RTP against the {meter.name} meter: {'; '.join(words)}", 172, marks)
