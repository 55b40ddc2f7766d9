from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
from house.errors import InputError

if TYPE_CHECKING:
    from house.analysis.solver.work import Work
    from house.game import Game

PANEL = Panel.DESIGN


def command(
    game: GameArgument = DEFAULT_GAME,
    strategy: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE|MODEL",
            help="A strategy file, or a casual model such as calls-too-much.",
            show_default="the game's rack card",
        ),
    ] = None,
    lines: Annotated[
        int | None,
        typer.Option(
            help="Search for the best card of at most so many lines. Each three terms of a range "
            "count as a line, and the closing 'otherwise' of a list is extra."
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the strategy to this file.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(help="Write best play in full to a .csv or .csv.gz file.")
    ] = None,
    json: JsonOption = False,
    option: OptionOption = None,
    force: ForceOption = False,
    threads: ThreadsOption = None,
    no_cache: NoCacheOption = False,
) -> None:
    """Price a strategy exactly, write a rack card, or export best play.

    Example: double-holdem strategy double-holdem --lines 8 -o card.toml
    """
    from house.analysis.pricing import price_strategy
    from house.analysis.solver.work import Work
    from house.design.rack_cards import make_card, rack_card
    from house.game.strategy.files import strategy_to_toml
    from house.game.strategy.shipped import load_strategy
    from house.present.strategy import curve_table, priced_blocks
    from house.present.terminal import show
    from house.storage.outputs import OutputFile

    if strategy is not None and lines is not None:
        raise InputError("--lines makes a new strategy; leave it out, or leave out the file")
    if export and (strategy is not None or lines is not None or output):
        raise InputError("--export writes best play, so it takes no strategy, --lines or -o")
    rules = open_game(game, option)
    if export:
        return _export(rules, game, export, Work.of(threads, not no_cache), json=json, force=force)
    out = OutputFile(output, "strategy", inputs=[game, strategy], force=force) if output else None
    given = None if strategy is None else load_strategy(rules, strategy)
    card = None
    with progress_bar("Pricing" if given else "Making the card") as progress:
        work = Work.of(threads, not no_cache, progress)
        if lines is not None:
            card = work.run(make_card, rules, lines)
            priced = card.priced
        else:
            priced = work.run(price_strategy, rules, given) if given else work.run(rack_card, rules)
    if out:
        out.write(strategy_to_toml(priced.strategy))
    if json:
        print_json((card or priced).to_dict())
    else:
        blocks = priced_blocks(priced)
        if card and len(card.curve) > 1:
            blocks.append(curve_table(card.curve, card.sampled_deals))
        show(*blocks)
    for warning in priced.warnings:
        tell(f"Warning: {warning}")
    if out:
        tell(f"Wrote {output}.")


def _export(
    rules: "Game", source: str, path: Path, work: "Work", *, json: bool, force: bool
) -> None:
    from dataclasses import replace

    from house.analysis.export import export_best_play, export_file, export_size, require_room

    export_file(source, path, force)  # so that a refusal need not wait for the measuring
    with progress_bar("Measuring") as progress:
        size = replace(work, progress=progress).run(export_size, rules)
    require_room(path, size)
    tell(f"Best play has {size}. Writing it to {path}; Ctrl-C stops and leaves no file.")
    with progress_bar("Writing") as progress:
        replace(work, progress=progress).run(export_best_play, rules, path, force=force)
    if json:
        print_json({"file": str(path), "situations": size.situations, "bytes": size.bytes})
    tell(f"Wrote {path}.")
