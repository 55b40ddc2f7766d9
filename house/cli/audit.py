from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from house.cli._common import (
    JsonOption,
    OptionOption,
    Panel,
    open_game,
    print_json,
    progress_bar,
)
from house.errors import InputError

if TYPE_CHECKING:
    from house.floor.audit import Audit, GameAudit
    from house.game import Game
    from house.present.blocks import Block
    from house.vendor import Fairness, LogAudit, Misplay
    from house.vendor.meter_trail import MeterCourse

PANEL = Panel.PLAY

WRONG_ROUND, SUSPECT_DEAL = 1, 3


def command(
    journal: Annotated[
        Path | None,
        typer.Argument(
            help="A table's journal or, with --game, a terminal's log in CSV.",
            show_default="the table's own",
        ),
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="PRESET|FILE", help="The game that a log is of.")
    ] = None,
    options: OptionOption = None,
    unit: Annotated[
        str | None,
        typer.Option(
            metavar="AMOUNT", help="Let a log round pays and meters to this coin, such as 0.01."
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Settle every round of a table's journal, or of a terminal's log, again.

    A journal's return is set against the exact one, and its table may be running meanwhile. A log's
    meters are followed, and its cards are tested for a fair deal. Exits 1 if any round is wrong,
    or else 3 if a log's deal is suspect.

    Example: double-holdem audit rounds.csv --game double-holdem
    """
    if game is not None and journal is not None:
        raise typer.Exit(_audit_log(journal, open_game(game, options), unit, as_json=as_json))
    if game or options or unit or (journal and journal.suffix.lower() in (".csv", ".tsv", ".gz")):
        raise InputError("give both the log and its game, as in: audit rounds.csv --game GAME")
    from house.floor.audit import audit
    from house.floor.exact import exact_returns
    from house.floor.records import open_journal
    from house.present.terminal import show

    with open_journal(journal, read_only=True) as opened, progress_bar("Solving") as progress:
        found = audit(opened, lambda game: exact_returns(game, progress))
    if as_json:
        print_json(found.to_dict())
    else:
        show(*_journal_verdict(found, opened.path))
    raise typer.Exit(WRONG_ROUND if found.mismatches else 0)


def _audit_log(path: Path, game: "Game", unit: str | None, *, as_json: bool) -> int:
    from house.present.terminal import show
    from house.vendor.audit import audit_log

    def name(wrong: "Misplay") -> None:
        print(f"Round {wrong.round} (line {wrong.line}): {wrong.problem}")

    with progress_bar("Settling") as progress:
        found = audit_log(
            path, game, unit=unit, on_wrong=None if as_json else name, progress=progress
        )
    if as_json:
        print_json(found.to_dict())
    else:
        print(f"Log: {path}")
        show(*_log_verdict(found))
    if found.wrong:
        return WRONG_ROUND
    return SUSPECT_DEAL if found.fairness.verdict == "suspect" else 0


def _log_verdict(found: "LogAudit") -> Iterator["Block"]:
    from house.game import rules_hash
    from house.present.blocks import Steps
    from house.vendor.columns import exact_text

    lines = [
        f"Game: {found.game.name} (rules {rules_hash(found.game)[:8]})",
        f"Rows read: {found.rounds:,}. Deals: {found.deals:,}. Mismatches: {found.wrong:,}.",
    ]
    if found.overpaid or found.underpaid:
        over, under = exact_text(found.overpaid), exact_text(found.underpaid)
        lines.append(f"Overpaid: {over}. Underpaid: {under}.")
    lines += map(_meter_verdict, found.meters)
    yield "\n".join(lines)
    yield from _deal_verdict(found.fairness)
    unchecked = [*found.unchecked, "Whether the log is true to what the terminal showed and paid."]
    if found.ignored_columns:
        unchecked.insert(0, f"Columns not read: {', '.join(found.ignored_columns)}.")
    yield Steps(unchecked, "Not checked", numbered=False)


def _meter_verdict(course: "MeterCourse") -> str:
    taken = "one meter" if course.separate == 1 else f"{course.separate:,} separate meters"
    if course.openings:
        taken += f", opening at {', '.join(course.openings)}"
        if more := course.separate - len(course.openings):
            taken += f" and {more:,} more"
    steps = f"{course.steps:,}" if course.steps else "none"
    return (
        f"{course.name} of {course.side_bet}: taken as {taken}. "
        f"Steps checked from round to round: {steps}."
    )


def _deal_verdict(fairness: "Fairness") -> Iterator["Block"]:
    from house.present.blocks import Callout, Steps, Table
    from house.vendor.fairness import FALSE_ALARM

    if not fairness.tests:
        yield "Too few rounds to judge the deal."
        return
    rows = [
        (test.name, f"{test.p_value:.2g}", "ok" if test.passed else "SUSPECT")
        for test in fairness.tests
    ]
    yield Table("", ("Test of the deal", "p-value", ""), rows)
    cards = f"The cards of {fairness.rounds:,} rounds"
    how_often = f"A fair deal fails these tests in under one log in {1 / FALSE_ALARM:,.0f}."
    if fairness.verdict == "fair":
        yield f"{cards} look fairly dealt. {how_often} Passing does not prove a shuffle fair."
    else:
        yield Callout(f"{cards} do NOT look fairly dealt. {how_often}")
        yield Steps([test.finding for test in fairness.tests if not test.passed], numbered=False)


def _journal_verdict(found: "Audit", path: Path) -> Iterator["Block"]:
    from house.floor.money import format_credits
    from house.present.blocks import Listing, Steps

    lines = [
        f"Journal: {path}",
        f"Rounds settled again: {found.rounds:,}. Mismatches: {len(found.mismatches):,}.",
        *(f"  Round {wrong.round:,}: {wrong.problem}" for wrong in found.mismatches),
    ]
    if found.abandoned:
        lines.append(f"Ended by the kiosk after the player left: {found.abandoned:,}.")
    if found.unfinished:
        lines.append("One more round is unfinished, and resumes when the table next opens.")
    label = "Credits before it" if found.unfinished else "Credits"
    lines.append(f"{label}: {format_credits(found.credits)}")
    for game, meters in found.meters.items():
        for (bet, name), amount in meters.items():
            lines.append(f"Meter {name} of {bet}, in {game}: {format_credits(amount)}")
    yield Listing(lines)

    changes = [
        f"After round {one.after_round:,}, {one.name} of {one.side_bet}, in {one.game}: from "
        f"{'its seed' if one.before is None else format_credits(one.before)} to "
        f"{format_credits(one.amount)} ({one.reason})."
        for one in found.meter_changes
    ]
    if changes:
        yield Steps(changes, "Meters changed between rounds", numbered=False)
    for key, played in found.games.items():
        yield from _returns(played, key)
    if found.games:
        yield (
            "A return is the player's net per unit staked; the main game's is per ante. Its exact "
            "return assumes best play, so mistakes lower the actual one. The band is a normal "
            "approximation. The shuffle is not tested."
        )


def _returns(played: "GameAudit", rules: str) -> Iterator["Block"]:
    from house.floor.audit import CONFIDENCE
    from house.floor.money import format_credits
    from house.present.blocks import Table

    if played.uncounted:
        yield f"{played.game.name}: returns are not compared: {played.uncounted}"
        return
    headings = "Wager", "Rounds", "Staked", "Net", "Return", "Exact", f"{CONFIDENCE:.0%} band"
    rows = [
        (
            tally.name,
            f"{tally.rounds:,}",
            format_credits(tally.staked),
            format_credits(tally.net, signed=True),
            f"{float(tally.actual_return):+.2%}",
            f"{float(tally.exact.mean):+.4%}",
            "{:+.1%} to {:+.1%}".format(*tally.band),
        )
        for tally in played.tallies
    ]
    yield Table(f"{played.game.name} (rules {rules[:8]})", headings, rows)
    outside = ", ".join(tally.name for tally in played.tallies if not tally.within_band)
    early = ", ".join(tally.name for tally in played.tallies if tally.too_few_rounds)
    if early:
        yield f"Too few rounds to judge, as one rare pay can swing it: {early}."
    if outside:
        yield f"Outside the band: {outside}."
    elif rows and not early:
        yield "Every return is within its band."
