"""One wager's return table, as it is printed and as a spreadsheet computes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from house.analysis.return_tables import Outcome, ReturnTable
from house.game.model import Game
from house.present.blocks import Cell, Number, Table, cell_name
from house.present.figures import Figure, Measure, figure_table
from house.present.return_tables import named_outcomes, outcome_table

_EDGE, _STAKED = "(-SUM({share}))", "SUMPRODUCT({stake},{chance})"
_FORMULAS: dict[Measure | None, str] = {
    Measure.HOUSE_EDGE: _EDGE,
    Measure.AVERAGE_WAGER: _STAKED,
    Measure.ELEMENT_OF_RISK: f"{_EDGE}/{_STAKED}",
    Measure.RTP_PER_ANTE: "1+SUM({share})",
    Measure.RTP_PER_WAGER: f"1-{_EDGE}/{_STAKED}",
    Measure.STANDARD_DEVIATION: "SQRT(SUMPRODUCT({net},{net},{chance})-SUM({share})^2)",
    Measure.LARGEST_PAYOUT: "MAX({net})",
    Measure.WIN_RATE: 'SUMIF({net},">0",{chance})',
    Measure.PUSH_RATE: "SUMIF({net},0,{chance})",
    Measure.LOSS_RATE: 'SUMIF({net},"<0",{chance})',
}


@dataclass(frozen=True, eq=False)
class WagerTable:
    """A return table, with the amount at stake in each row. It is 0 where no wager was made."""

    key: str
    """What its numbers' names start with."""
    title: str
    table: ReturnTable
    stakes: Sequence[Fraction]
    nets: Sequence[str]
    """The formula of each row's net."""
    pays: Sequence[Cell] = ()
    """The payout odds of each row. A whole round has none, and is grouped by action instead."""
    briefly: Sequence[Outcome] = ()
    """Fewer rows to print, with their nets in place of payout odds."""
    round_of: Game | None = None
    """The game, if this is its whole round."""
    hits: Sequence[int] = ()
    """The rows that count towards a side bet's hit rate."""

    @property
    def words(self) -> list[tuple[Cell, ...]]:
        """What names each row."""
        rows = named_outcomes(self.table)
        if self.pays:
            return [(row.hand, pays) for row, pays in zip(rows, self.pays, strict=True)]
        return [(row.action, row.result, row.hand) for row in rows]

    @property
    def expected_return(self) -> Number:
        total = Number(self.table.expected_return, 8, signed=True)
        return total.live(f"SUM({cell_name(self.key, 'share')})")

    @property
    def house_edge(self) -> Number:
        return self.figure(Measure.HOUSE_EDGE, Number.share(-self.table.expected_return))

    def figure(self, measure: Measure | None, number: Number) -> Number:
        """With the formula that finds it from this table, if there is one."""
        if measure in (Measure.FOLD_RATE, Measure.HIT_RATE):
            folds = [n for n, row in enumerate(self.table.outcomes) if row.result == "fold"]
            counted = folds if measure is Measure.FOLD_RATE else self.hits
            return number.live("+".join(cell_name(self.key, "chance", n) for n in counted))
        columns = {one: cell_name(self.key, one) for one in ("stake", "net", "chance", "share")}
        return number.live(_FORMULAS.get(measure, "").format(**columns))

    def until_changed(self, cell: Cell) -> Cell:
        """For a figure that takes a solve: a workbook withdraws it when the pays change."""
        if isinstance(cell, str):
            return cell
        moved = f"ABS({self.expected_return.formula}-({float(self.table.expected_return):.15f}))"
        return cell.live(f'IF({moved}<1E-12,{float(cell.value):.15E},"solve again")')

    @property
    def block(self) -> Table:
        table = outcome_table(
            "" if self.key == "round" else self.title,
            self.table,
            self.briefly or named_outcomes(self.table),
            round_of=self.round_of,
            pays=() if self.briefly else self.pays,
            for_lab=True,
        )
        return replace(table, in_full=self._in_full())

    def _in_full(self) -> Table:
        def name(*parts: object) -> str:
            return cell_name(self.key, *parts)

        rows: list[Sequence[Cell]] = []
        for n, (words, row) in enumerate(zip(self.words, self.table.outcomes, strict=True)):
            count, net, chance = name("count", n), name("net", n), name("chance", n)
            share = f"VALUE({count})/VALUE({name('deals')})"
            from_pays = self.nets[n] if "[" in self.nets[n] else ""
            figures = [
                Number(row.count, name=count),
                Number(self.stakes[n], None, name=name("stake", n)),
                Number(row.net, None).live(from_pays, net),
                Number(row.probability, 10).live(share, chance),
                Number(1 / row.probability - 1, 2).live(f"1/{chance}-1"),
                Number(row.share, 10).live(f"{net}*{chance}", name("share", n)),
            ]
            rows.append([*words, *figures])
        first = ("Outcome", "Payout odds") if self.pays else ("Action", "Result", "Hand")
        deals = Number(self.table.deals).live(f"SUM({name('count')})", name("deals"))
        sure = Number(1, 10).live(f"SUM({name('chance')})")
        total = replace(self.expected_return, places=10, signed=False)
        rows.append(["Total", *[""] * (len(first) - 1), deals, "", "", sure, "", total])
        headings = *first, "Deals", "Stake", "Net", "Probability", "True odds", "Return"
        return Table(self.title, headings, rows, tuple(range(len(first))), total=True)


def live_figures(title: str, figures: Sequence[Figure], of: WagerTable) -> Table:
    """A `figure_table` with the formulas that find its figures from a return table."""
    table = figure_table(title, figures)
    rows = [
        [label, of.figure(one.key, cell) if isinstance(cell, Number) else cell, note]
        for one, (label, cell, note) in zip(figures, table.rows, strict=True)
    ]
    return replace(table, rows=rows)
