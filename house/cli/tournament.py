from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from house.cli._common import (
    ForceOption,
    JsonOption,
    Panel,
    SeedOption,
    ThreadsOption,
    print_json,
    progress_bar,
    tell,
    tell_next_step,
)

if TYPE_CHECKING:
    from house.tournament import Event, TournamentRules

PANEL = Panel.CARDROOM


def command(
    rules: Annotated[str, typer.Argument(help="fundraiser, charity or a rule file.")],
    players: Annotated[
        int | None, typer.Option(help="The size of the field.", show_default="a full field")
    ] = None,
    seed: SeedOption = None,
    runs: Annotated[
        int | None,
        typer.Option(min=1, max=100_000, help="Rehearse this many times and show the spread."),
    ] = None,
    game: Annotated[
        str | None, typer.Option(help="texas-holdem or double-holdem, instead of the rules' game.")
    ] = None,
    threads: ThreadsOption = None,
    save_rules: Annotated[
        Path | None, typer.Option(help="Only write the rules to this file, to edit.")
    ] = None,
    force: ForceOption = False,
    json: JsonOption = False,
) -> None:
    """Rehearse a multi-table tournament with computer players.

    Example: double-holdem tournament fundraiser --players 100 --seed 1
    """
    import secrets

    from house.tournament import Event, load_rules
    from house.tournament.rehearsal import forecast, report
    from house.tournament.rules import read_game

    if save_rules:
        _save(rules, save_rules, force)
        return
    sheet = load_rules(rules)
    if game is not None:
        sheet = sheet.model_copy(update={"game": read_game(game)})
    players = sheet.tables.max_players if players is None else players
    seed = secrets.randbelow(10**9) if seed is None else seed
    if runs:
        with progress_bar("Rehearsing") as progress:
            result = forecast(
                sheet, players=players, seed=seed, runs=runs, processes=threads, progress=progress
            )
        if short := result["runs_with_shortfall"]:
            tell(
                f"Warning: the takings missed the guaranteed prizes in {short:,} of {runs:,} runs."
            )
        if json:
            print_json(result)
        else:
            _print_forecast(sheet, result)
        return
    event = Event(sheet, players=players, seed=seed).play()
    if warning := event.director.ledger.warning(sheet.currency):
        tell(f"Warning: {warning}")
    if json:
        print_json(report(event))
    else:
        _print_event(event, report(event))


def _save(source: str, target: Path, force: bool) -> None:
    from house.storage.outputs import OutputFile
    from house.tournament import PRESETS, rules_text

    inputs = [] if source.lower() in PRESETS else [source]
    OutputFile(target, "tournament", inputs=inputs, force=force).write(rules_text(source))
    tell_next_step(target, "tournament")


def _print_event(event: "Event", result: dict[str, Any]) -> None:
    from house.present.blocks import Table
    from house.present.terminal import show
    from house.tournament.amounts import count_of, format_duration
    from house.tournament.ledger import Item

    director, rules = event.director, event.rules
    limit = f" Time-outs: {event.time_outs:,}." if rules.play.limit_seconds else ""
    summary = (
        f"{rules.name}: {result['players']:,} players, {rules.game.label}, seed {event.seed}\n"
        f"Over in {format_duration(director.now)}, in level {result['last_level']}, after"
        f" {count_of(event.hands, 'hand')} and {count_of(result['table_moves'], 'table move')}.\n"
        f"Never came: {result['no_shows']:,}.{limit}"
    )
    standings = [
        [
            row.label,
            row.player.name,
            str(row.player.bought(Item.REBUY) or ""),
            rules.amount(row.player.paid_cents),
            rules.amount(row.prize_cents) if row.prize_cents else "",
            "trophy" if row.trophy else "",
        ]
        for row in director.standings
    ]
    money = [
        Table("", [title, ""], [[label, rules.amount(cents)] for label, cents in lines], total=True)
        for title, lines in (
            ("In", director.ledger.money_in()),
            ("Out", director.ledger.money_out()),
        )
    ]
    chips = [
        ["Chips sold", f"{result['chips_sold']:,}"],
        ["Colour-ups", f"{result['colour_up_chips']:+,}"],
        ["Chips in play", f"{result['chips_in_play']:,}"],
    ]
    show(
        summary,
        Table("", ["Place", "Player", "Re-buys", "Paid", "Prize", ""], standings, (0, 1)),
        *money,
        Table("", ["Chips", ""], chips, total=True),
    )


def _print_forecast(rules: "TournamentRules", result: dict[str, Any]) -> None:
    from house.present.blocks import Table
    from house.present.terminal import show
    from house.tournament.amounts import count_of

    def hours(seconds: float) -> str:
        return "{}:{:02}".format(*divmod(round(seconds / 60), 60))

    def number(value: float) -> str:
        return f"{value:,.1f}".removesuffix(".0")

    def money(cents: float) -> str:
        return rules.amount(100 * round(cents / 100))

    rows = [
        ("Length (h:mm)", "duration_seconds", hours),
        ("Last level", "last_level", number),
        ("Re-buys", "rebuys", number),
        ("Prizes", "prizes_cents", money),
        ("To the cause", "cause_cents", money),
    ]
    if result["runs_with_shortfall"]:
        rows.append(("Shortfall", "shortfall_cents", money))
    spread = Table(
        "",
        ["", "Mean", "SD", "Least", "10%", "Median", "90%", "Most"],
        [[label, *map(written, result[key].values())] for label, key, written in rows],
    )
    show(
        f"{rules.name}: {result['players']:,} players, {rules.game.label},"
        f" {count_of(result['runs'], 'rehearsal')} from seed {result['seed']}",
        spread,
        "Eight rehearsals in ten fell between the 10% and 90% columns."
        "\nThe figures rest on the guesses in the rule file's [rehearsal] section.",
    )
