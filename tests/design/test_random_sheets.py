"""Random tables in random ordinary dress: each is read rightly or refused, and never misread."""

import csv
import io
import random
from fractions import Fraction

import pytest

from house.design import preview_paytable
from house.game import HandLine, Paytable
from tests.design.helpers import side_bets, workbook

NAMES = [
    ["Royal flush", "Royal", "A royal flush", "royal_flush"],
    ["Straight flush", "Straight-flush", "Straight flush (non-royal)"],
    ["Four of a kind", "Quads", "4 of a kind", "Four-of-a-kind"],
    ["Full house", "Boat"],
    ["Flush", "Any flush"],
    ["Straight", "A straight"],
    ["Three of a kind", "Trips", "3 of a Kind"],
    ["Two pair", "2 pairs", "Two pairs"],
    ["Pair of tens", "Tens or better", "Pair of 10s or better", "Pair (10s or higher)"],
]
PAYS = [Fraction(3, 2), Fraction(5, 2), *range(1, 13), 20, 22, 44, 50, 100, 500, 1000, 1500, 7500]
TITLES = ["Trips", "Trips bonus", "Side bet paytable 2", "Effective 1 March 2026", "Version 3"]
NOTES = ["Maximum payout 50,000", "Only the highest hand is paid", "House edge 3.5%", "Page 2"]
NOTES += ["Losing wagers are collected", "Bets from $5 to $100", "Revised 2025"]
SAYS = {
    "to": ["", "", "All pays are to 1", "Pays are to 1, not for 1", "The wager is also returned"],
    "for": ["All pays are for 1", "* Payouts include the stake", "The stake is not returned"],
}
STRANGERS = ["Five aces", "Royl flsh", "Six-card straight", "Mystery prize", "Suited royal"]
SPELLINGS = ["{}", "{}x", "{} to {}", "{}:{}", "{}-{}", "{}-to-{}", "{} for {}"]


def spelt(pay, spelling, odds, number):
    """A plain number follows the sheet's odds; any other spelling says its own."""
    if spelling.count("{}") == 1:
        return spelling.format(number(pay + (odds == "for")))
    top, bottom = Fraction(pay + ("for" in spelling)).as_integer_ratio()
    return spelling.format(number(top), bottom)


def random_sheet(rng):
    """Its content, the column to ask for, and the table that it means: None if it means none."""
    names = sorted(rng.sample(NAMES, rng.randint(2, len(NAMES))), key=NAMES.index)
    tables = [
        sorted(rng.choices(PAYS, k=len(names)), reverse=True)
        for _ in range(rng.choice([1, 1, 2, 3]))
    ]
    spelling, odds = rng.choice(SPELLINGS), rng.choice(list(SAYS))
    odds = odds if spelling.count("{}") == 1 else "for" if "for" in spelling else "to"
    marks = rng.choice([{44: ""}, {44: ""}, {}, {44: ".", 46: ","}, {44: " ", 46: ","}])
    case = rng.choice([str, str.upper, str.lower, str.title])

    def cell(pay):
        return spelt(pay, spelling, odds, lambda n: f"{float(n):,g}".translate(marks))

    rows = [
        [case(rng.choice(n)), *map(cell, pays)] for n, *pays in zip(names, *tables, strict=True)
    ]
    chosen = rng.randrange(len(tables))
    meant = {HandLine.parse(n[0]): pay for n, pay in zip(names, tables[chosen], strict=True)}
    if rng.random() < 0.2:
        rows[-1][1 + chosen] = rng.choice(["N/A", "-", "—", "not offered", ""])
        meant.popitem()
    if rng.random() < 0.3:
        rest = rng.choice(["All other", "Anything else", "Other hands", "Nothing"])
        rows.append([rest, *[rng.choice(["0", "Loss", "-1", "loses"])] * len(tables)])
    if rng.random() < 0.15:
        rows.insert(rng.randint(0, len(rows)), [rng.choice(STRANGERS), *[cell(250)] * len(tables)])
        meant = None
    if rng.random() < 0.2:
        rows.reverse()
    heading = rng.choice(["Paytable {}", "Table {}", "Option {}", "{}"])
    letters = rng.choice(["ABC", "123", "BCD"])[: len(tables)]
    if len(tables) > 1:
        rows.insert(0, ["Hand", *map(heading.format, letters)])
    elif rng.random() < 0.7:
        rows.insert(
            0, [rng.choice(["Hand", "Outcome", ""]), rng.choice(["Pays", "Payout", "Odds"])]
        )
    if rng.random() < 0.1:
        rows = list(map(list, zip(*rows, strict=True)))
    above = [[title] for title in rng.sample(TITLES, rng.randint(0, 2))] + [[]] * rng.randint(0, 1)
    notes = [*rng.sample(NOTES, rng.randint(0, 2)), rng.choice(SAYS[odds])]
    rows = above + rows + [[]] * rng.randint(0, 1) + [[note] for note in notes]
    return saved(rng, rows), letters[chosen] if len(tables) > 1 else None, meant


def saved(rng, rows):
    way = rng.choice(["csv", "csv", "typed", "typed", "aligned", "markdown", "workbook"])
    if way == "workbook":
        margin = [None] * rng.randint(0, 2)
        return workbook(*([*margin, *(int(c) if c.isdecimal() else c for c in r)] for r in rows))
    if way == "csv":
        text = io.StringIO()
        csv.writer(text, delimiter=rng.choice(",;\t")).writerows(rows)
        return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    if way == "markdown":
        return "\n".join(f"| {' | '.join(row)} |" if row[1:] else "".join(row) for row in rows)
    if way == "aligned":
        return "\n".join("".join(f"{cell:30}" for cell in row) for row in rows)
    gap = rng.choice([" ", " ", "   ", " - ", " .... ", ": ", ",", ", "])
    return "\n".join(gap.join(row) for row in rows)


@pytest.mark.parametrize(
    ("seed", "count"), [(1, 300), pytest.param(2, 3000, marks=pytest.mark.slow)]
)
def test_a_sheet_is_read_rightly_or_refused(seed, count):
    rng, readable, read = random.Random(seed), 0, 0
    for _ in range(count):
        sheet, column, meant = random_sheet(rng)
        done = preview_paytable(side_bets(), sheet, table="Trips", column=column)
        assert done.problem or dict(done.pays.lines) == meant, (sheet, column)
        readable, read = readable + bool(meant), read + (not done.problem)
    assert read > 0.7 * readable  # refusing everything would not do


# Each changes what a sheet means, or leaves that in doubt. `{}` is a row of the table.
MUTATIONS = [
    "{}\nAll other hands pay 1 to 1", "{}\nSuited hands pay double", "Pays per 5 credits\n{}",
    "{}\nFive of a kind 500", "{}\nSix-card flush\tJackpot", "{}\nPayouts include the stake",
    "{}\nThe wager is not returned", "{}\nPocket Bonus\nPair of aces\t30", "{} in spades",
    "{} for 1", "{} (doubled if suited)", "{} + $5", "{}%", "{}\t2", "{} or 2", "Suited {}",
    "Natural {}", "Dealer's {}", "No {}", "Not {}", "{}\n{}", "{}\n7", "{}\nAce high",
]  # fmt: skip


def test_a_mutated_sheet_is_never_read_as_if_nothing_had_changed():
    rng = random.Random(3)
    for mutation in MUTATIONS * 12:
        names = [rng.choice(spellings) for spellings in NAMES[: rng.randint(3, 8)]]
        pays = sorted(rng.sample(range(3, 100), len(names)), reverse=True)
        gap = rng.choice(["\t", " ", "   ", ",", " - ", ": ", " / ", "\n", " .... "])
        odds = rng.choice(["", " to 1", ":1"])
        rows = [f"{name}{gap}{pay}{odds}" for name, pay in zip(names, pays, strict=True)]
        heading = rng.choice([[], ["Trips bonus"], [f"Hand{gap}Pays"]])
        clean = preview_paytable(side_bets(), "\n".join(heading + rows), table="Trips")
        assert [pay for _, pay in clean.pays] == pays, clean.problem
        place = rng.choice([0, -1, rng.randrange(len(rows))])
        rows[place] = mutation.replace("{}", rows[place])
        done = preview_paytable(side_bets(), "\n".join(heading + rows), table="Trips")
        assert done.problem or done.pays == meaning(clean.pays, mutation), rows


def meaning(table, mutation):
    """The table that a mutated sheet stands for, if it stands for one."""
    pays = table.typed()
    if "All other" in mutation:
        return Paytable.parse(pays | {"high card": 1})
    if "stake" in mutation or "returned" in mutation:
        return Paytable.parse({hand: f"{pay} for 1" for hand, pay in pays.items()})
    return None
