from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from house.cli._common import (
    DEFAULT_GAME,
    ForceOption,
    GameArgument,
    JsonOption,
    NoCacheOption,
    OptionOption,
    Panel,
    ThreadsOption,
    open_game,
    print_json,
    progress_bar,
    tell,
)
from house.errors import IllegalError

if TYPE_CHECKING:
    from house.game import Game

PANEL = Panel.DESIGN
_TABLE, _RECORD, _PRINT = "The table", "The record", "For a printer"


def _money(help: str) -> Any:
    return typer.Option(metavar="MONEY", help=help, rich_help_panel=_TABLE)


def _fact(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=_RECORD)


def _piece(help: str) -> Any:
    return typer.Option(metavar="FILE", help=help, rich_help_panel=_PRINT)


def command(
    game: GameArgument = DEFAULT_GAME,
    output: Annotated[
        list[Path] | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .pdf, .html, .xlsx or .csv file. Repeat it for several.",
            show_default="GAME-report.html",
        ),
    ] = None,
    option: OptionOption = None,
    strategy: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|new",
            help="The rack card's strategy. Making a new one can take a minute.",
            show_default="a preset's card, if it fits",
        ),
    ] = None,
    protection: Annotated[
        bool, typer.Option("--protection", help="Add what seen and shared cards are worth. Slow.")
    ] = False,
    casual: Annotated[
        bool, typer.Option("--casual", help="Add the win and hold for each model of casual play.")
    ] = False,
    min_ante: Annotated[str | None, _money("The smallest ante.")] = None,
    max_ante: Annotated[str | None, _money("The largest ante.")] = None,
    max_side_bet: Annotated[str | None, _money("The largest side bet.")] = None,
    max_payout: Annotated[
        str | None, _money("The most that one seat's main game wins in a round.")
    ] = None,
    rounds_per_hour: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="For the win per hour.", show_default="40", rich_help_panel=_TABLE
        ),
    ] = None,
    author: Annotated[str | None, _fact("NAME", "Who wrote it.")] = None,
    client: Annotated[str | None, _fact("NAME", "Whom it is for.")] = None,
    revision: Annotated[str | None, _fact("TEXT", "Its revision, such as B or 1.2.")] = None,
    date: Annotated[str | None, _fact("DATE", "Its date, such as 2026-03-31, or today.")] = None,
    since: Annotated[
        str | None, _fact("PRESET|FILE", "Add the changes since this earlier revision.")
    ] = None,
    rack_card: Annotated[Path | None, _piece("Write the rack card: a PDF, 4 by 9 inches.")] = None,
    felt: Annotated[Path | None, _piece("Write the felt: a PDF at its full size.")] = None,
    theme: Annotated[Path | None, _piece("A theme file, for their logo and colours.")] = None,
    json: JsonOption = False,
    force: ForceOption = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Write a game's math report: a PDF, a page, a workbook with live formulas, or CSV.

    Example: double-holdem report my-game.toml -o report.pdf -o report.xlsx

    Example: double-holdem report my-game.toml --rack-card card.pdf --felt felt.pdf
    """
    from house.analysis.protection.study import estimate
    from house.analysis.results import fraction_text
    from house.cli._analysis import warn, warn_if_long
    from house.game import rules_hash
    from house.present.description import description_warnings
    from house.present.figures import verdict
    from house.report import ReportRecord, TableTerms, write_report
    from house.report.sections.felt import cloth
    from house.storage.outputs import check_place

    terms = TableTerms(min_ante, max_ante, max_side_bet, max_payout, rounds_per_hour)
    record, pieces = (
        ReportRecord(author, client, revision, date),
        [*filter(None, [rack_card, felt])],
    )
    paths = output or ([] if pieces else [Path(f"{Path(game).stem}-report.html")])
    if theme and not pieces:
        raise IllegalError("--theme is for the printed pieces; add --rack-card or --felt")
    if not paths and (since or casual or protection):
        raise IllegalError("--since, --casual and --protection add to the report; name it with -o")
    rules, written = open_game(game, option), [*paths, *pieces]
    for path in written:
        check_place(path, inputs=[game])
    if protection:
        warn_if_long(estimate(rules, threads=threads, cache=not no_cache), None)
    with progress_bar(f"Solving {rules.name}") as progress:
        solved = write_report(
            rules,
            *paths,
            terms=terms,
            record=record,
            since=since,
            strategy=strategy,
            protection=protection,
            casual=casual,
            rack_card=rack_card,
            felt=felt,
            theme=theme,
            force=force,
            threads=threads,
            cache=not no_cache,
            progress=progress,
        )
    for path in written:
        tell(f"Wrote {path}")
    if paths and (left_out := _left_out(rules, strategy, casual, protection)):
        tell(f"Not studied, as the report says: {'; '.join(left_out)}.")
    if rack_card and _lacks_a_card(rules, strategy):
        tell("The rack card gives no strategy (add --strategy new).")
    if felt and (left_off := cloth(rules).left_off):
        tell(f"Warning: the felt has no room for these paytables: {', '.join(left_off)}")
    warn([*solved.warnings, *(description_warnings(rules) if paths else ())], rules)
    tell(verdict(solved))
    if json:
        figures = {"expected_return": fraction_text(solved.expected_return)}
        facts = {label.lower(): fact for label, fact in record.facts.items()}
        files = list(map(str, written))
        print_json({"files": files, "rules_hash": rules_hash(rules), **figures, **facts})


def _lacks_a_card(game: "Game", strategy: str | None) -> bool:
    from house.game.strategy.shipped import shipped_card

    return bool(game.decision_streets) and strategy is None and shipped_card(game) is None


def _left_out(game: "Game", strategy: str | None, casual: bool, protection: bool) -> list[str]:
    """Each with the flag that adds it, which the report itself does not name."""
    left_out = []
    if _lacks_a_card(game, strategy):
        left_out.append("a strategy card (add --strategy new)")
    if not casual:
        left_out.append("casual play (add --casual)")
    if not protection:
        left_out.append("seen and shared cards (add --protection)")
    return left_out
