"""Naming one of a game's paytables, and making the game with another in its place."""

from collections.abc import Sequence

from house.errors import InputError, suggest
from house.game.model import Game
from house.game.paytable import Paytable
from house.game.writing import game_to_dict
from house.text.toml import plain_word, show

TableKey = tuple[str | int, ...]
"""As `Game.paytables` gives it: ("ante", "pays") or ("side_bets", 0, "pays")."""

TableLike = str | Sequence[str | int] | None


def table_name(game: Game, key: TableKey) -> str:
    """As people type it: "ante", "blind.pays_on_loss", or a side bet's name."""
    if isinstance(key[1], int):
        return game.side_bets[key[1]].name
    return ".".join(map(str, key)).removesuffix(".pays")


def find_table(game: Game, table: TableLike = None) -> TableKey:
    """The place of a paytable, from its name or key. A wager's place may still be empty.

    By default it is the main game's first table, or else the ante's.
    """
    filled = [key for key, _ in game.paytables()]
    keys: list[TableKey] = [(name, on) for name in game.wagers for on in ("pays", "pays_on_loss")]
    if table is None:
        return next((key for key in keys if key in filled), keys[0])
    keys += [key for key in filled if key not in keys]
    typed = table if isinstance(table, str) else ".".join(map(str, table))
    for spell in (str, plain_word):
        for key in keys:
            if spell(typed) in (spell(table_name(game, key)), spell(".".join(map(str, key)))):
                return key
    mend = suggest(typed, [table_name(game, key) for key in keys])
    raise InputError(f"{game.name} has no paytable {show(typed)}; {mend}")


def with_paytable(game: Game, key: TableKey, table: Paytable) -> Game:
    """The game with one table replaced, checked as a game file is."""
    data = owner = game_to_dict(game)
    for step in key[:-1]:
        owner = owner[step]  # type: ignore[index]
    owner[str(key[-1])] = {line.key: pay for line, pay in table}
    return Game.from_dict(data)
