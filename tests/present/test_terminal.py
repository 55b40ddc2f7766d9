import json
import random
import subprocess
import sys
from fractions import Fraction

from rich.cells import cell_len

from house.present.blocks import Callout, Heading, Listing, Number, Steps, Table
from house.present.json_form import blocks_json
from house.present.terminal import as_text

RETURNS = Table(
    "Returns",
    ("Hand", "Net", "Share"),
    [
        ["Wins"],
        ["  flush", Number(Fraction(3, 2), None, signed=True), Number.share(0.25, 1)],
        ["Total", Number(-1200), Number.share(-0.00001, 1)],
    ],
    total=True,
    note="A note.",
)


def test_blocks_as_text():
    blocks = Heading("Game", top=True), "", Callout("[bold]Edge"), Steps(["a", "b"]), RETURNS
    assert as_text(*blocks).splitlines() == [
        *("Game", "====", "", "[bold]Edge", "", "1. a", "2. b", ""),
        *("Returns", "-------"),
        "Hand        Net  Share",
        "──────────────────────",
        "Wins",
        "  flush    +1.5  25.0%",
        "Total    -1,200   0.0%",
        "A note.",
    ]


def test_blocks_as_json():
    table, steps, lines = json.loads(
        json.dumps(blocks_json([RETURNS, Steps(["a"], "T", lead="L"), Listing(["x\ny"])]))
    )
    assert table["rows"] == [["Wins"], ["  flush", "+1.5", "25.0%"], ["Total", "-1,200", "0.0%"]]
    assert (table["text_columns"], table["total"], table["note"]) == ([0], True, "A note.")
    assert steps == {"kind": "steps", "title": "T", "lead": "L", "items": ["a"], "numbered": True}
    assert lines == {"kind": "listing", "lines": ["x", "y"]}


def test_any_table_fits_the_width_and_keeps_its_figures_whole():
    rng = random.Random(1)

    def words():
        letters = rng.choice(["ab ", "x", "扑克 a"])
        return "".join(rng.choices(letters, k=rng.choice([0, 3, 20, 120])))

    for _ in range(300):
        columns = rng.randint(2, 13)
        figures = [[Number(rng.randrange(10**16)) for _ in range(1, columns)] for _ in range(3)]
        headings = [words() for _ in range(columns)] if rng.random() < 0.8 else ()
        rows = [[words(), *row] for row in figures]
        text = as_text(Table(words(), headings, rows, note=words()))
        assert max(map(cell_len, text.splitlines())) <= 80
        assert all(str(figure) in text for row in figures for figure in row)


def test_what_analyze_prints_with_needs_no_slow_library():
    script = (
        "import sys\n"
        "from house.present import analysis, caps, side_bets, terminal\n"
        "print(*{'numpy', 'reportlab', 'jinja2', 'rich.console'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
