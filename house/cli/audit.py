from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from house.cli._common import (
    JsonOption,
    OptionOption,
    Panel,
    console,
    open_game,
    print_json,
    progress_bar,
    table,
)
from house.errors import InputError

if TYPE_CHECKING:
    from house.floor.audit import Audit
    from house.game import Game
    from house.vendor import Fairness, Misplay

PANEL = Panel.PLAY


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
        typer.Option(metavar="AMOUNT", help="Let a log round a pay to this coin, such as 0.01."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Settle every round of a table's journal, or of a terminal's log, again.

    A journal's return is set against the exact one, and its table may be running meanwhile. A log's
    cards are tested for a fair deal. Exits 1 if any round was settled wrongly.

    Example: double-holdem audit rounds.csv --game double-holdem
    """
    if game is not None and journal is not None:
        raise typer.Exit(_audit_log(journal, open_game(game, options), unit, as_json=as_json))
    if game or options or unit or (journal and journal.suffix.lower() == ".csv"):
        raise InputError("give both the log and its game, as in: audit rounds.csv --game GAME")
    from house.floor.audit import audit
    from house.floor.exact import exact_returns
    from house.floor.records import open_journal

    with open_journal(journal, read_only=True) as opened, progress_bar("Solving") as progress:
        found = audit(opened, lambda game: exact_returns(game, progress))
    if as_json:
        print_json(found.to_dict())
    else:
        _show(found, opened.path)
    raise typer.Exit(1 if found.mismatches else 0)


def _audit_log(path: Path, game: "Game", unit: str | None, *, as_json: bool) -> int:
    from house.game import rules_hash
    from house.vendor.audit import audit_log
    from house.vendor.columns import exact_text

    def name(wrong: "Misplay") -> None:
        print(f"Round {wrong.round} (line {wrong.line}): {wrong.problem}")

    with progress_bar("Settling") as progress:
        found = audit_log(
            path, game, unit=unit, on_wrong=None if as_json else name, progress=progress
        )
    if as_json:
        print_json(found.to_dict())
    else:
        print(f"Log: {path}, of {game.name} (rules {rules_hash(game)[:8]})")
        if found.ignored_columns:
            print(f"Columns not read: {', '.join(found.ignored_columns)}.")
        print(f"Rounds settled again: {found.rounds:,}. Mismatches: {found.wrong:,}.")
        if found.overpaid or found.underpaid:
            print(
                f"Overpaid: {exact_text(found.overpaid)}. Underpaid: {exact_text(found.underpaid)}."
            )
        _show_fairness(found.fairness)
    return 1 if found.wrong else 0


def _show_fairness(fairness: "Fairness") -> None:
    from house.vendor.fairness import FALSE_ALARM, FEWEST_ROUNDS

    out = console()
    if not fairness.tests:
        out.print(
            f"\nToo few rounds to judge the deal: it takes {FEWEST_ROUNDS} that were dealt at "
            f"random, and the log has {fairness.rounds}."
        )
        return
    rows = table("Test of the deal", "p-value", "")
    for test in fairness.tests:
        rows.add_row(test.name, f"{test.p_value:.2g}", "ok" if test.passed else "SUSPECT")
    looks = "look" if fairness.verdict == "fair" else "do NOT look"
    out.print("", rows)
    out.print(
        f"\nThe cards of {fairness.rounds:,} rounds {looks} fairly dealt. The tests are "
        "chi-square, normal and Poisson tests, and a fair deal fails one of them about once in "
        f"{1 / FALSE_ALARM:,.0f} logs. Passing does not prove a shuffle fair."
    )


def _show(found: "Audit", path: Path) -> None:
    from house.floor.audit import CONFIDENCE
    from house.floor.money import format_credits

    out = console()
    out.print(f"Journal: {path}", soft_wrap=True)
    out.print(f"Rounds settled again: {found.rounds:,}. Mismatches: {len(found.mismatches):,}.")
    for mismatch in found.mismatches:
        out.print(f"  Round {mismatch.round:,}: {mismatch.problem}")
    if found.abandoned:
        out.print(f"Checked or folded by the kiosk after the player left: {found.abandoned:,}.")
    if found.unfinished:
        out.print("One more round is unfinished, and resumes when the table next opens.")
    out.print(f"Credits{' before it' * found.unfinished}: {format_credits(found.credits)}")
    for game, meters in found.meters.items():
        for (bet, name), amount in meters.items():
            out.print(f"Meter {name} of {bet}, in {game}: {format_credits(amount)}")
    for key, played in found.games.items():
        out.print(f"\n{played.game.name} (rules {key[:8]})")
        rows = table(
            "Wager", "Rounds", "Staked", "Net", "Return", "Exact", f"{CONFIDENCE:.0%} band"
        )
        for tally in played.tallies:
            rows.add_row(
                tally.name,
                f"{tally.rounds:,}",
                format_credits(tally.staked),
                format_credits(tally.net, signed=True),
                f"{float(tally.actual_return):+.2%}",
                f"{float(tally.exact.mean):+.4%}",
                "{:+.1%} to {:+.1%}".format(*tally.band),
            )
        out.print(rows)
        outside = ", ".join(tally.name for tally in played.tallies if not tally.within_band)
        early = ", ".join(tally.name for tally in played.tallies if tally.too_few_rounds)
        if early:
            out.print(f"Too few rounds to judge, as one rare pay can swing it: {early}.")
        if outside:
            out.print(f"Outside the band: {outside}.")
        elif not early:
            out.print("Every return is within its band.")
    if found.games:
        out.print(
            "\nA return is the player's net per unit staked; the main game's is per ante. Its exact"
            " return assumes best play, so mistakes lower the actual one. The band is a normal"
            " approximation, and is rough until the rare pays have come up."
        )
