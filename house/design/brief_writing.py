"""A brief as its file, with a game's rules, table and lines spelt as the program spells them."""

from typing import Any

import tomlkit

from house.design.axes import read_axes
from house.design.briefs import FORMAT, WITHIN, Brief
from house.design.dials import dials_of, named_dials
from house.game import Game
from house.game.amounts import format_share


def brief_to_toml(brief: Brief, game: Game) -> str:
    return tomlkit.dumps(brief_to_dict(brief, game))


def brief_to_dict(brief: Brief, game: Game) -> dict[str, Any]:
    """Raises InputError if the brief varies a rule, or tunes a table, that the game cannot have."""
    filed: dict[str, Any] = {"format": FORMAT}
    if "name" in brief.model_fields_set:
        filed["name"] = brief.name
    if brief.target is not None:
        filed["target"] = format_share(brief.target)
    if brief.within != WITHIN:
        filed["within"] = format_share(brief.within)
    if brief.table:
        filed["table"] = str(game.find_table(brief.table))
    if brief.lock:
        filed["lock"] = [_line_key(game, brief, typed) for typed in brief.lock]
    ranges: dict[str, list[str]] = {}
    for bound in brief.require:
        ranges.setdefault(bound.figure.key, []).append(bound.range)
    axes = read_axes(game, brief.vary)
    return filed | {
        "require": {key: some if len(some) > 1 else some[0] for key, some in ranges.items()},
        "vary": {axis.key: [value.shown for value in axis.values] for axis in axes},
    }


def _line_key(game: Game, brief: Brief, typed: str) -> str:
    """A name that is not of one line is left as it was typed, for the sweep to judge."""
    table = game.find_table(brief.table)
    named = named_dials(dials_of(game, table), typed) if table in game.tables() else []
    return named[0].line.key if len(named) == 1 else typed
