"""Making a game with another paytable in the place of one."""

from typing import Any

from house.game.model import Game
from house.game.model import TableLike as TableLike
from house.game.paytable import Paytable
from house.game.writing import game_to_dict, plain_value

TableKey = tuple[str | int, ...]


def table_name(game: Game, key: TableLike) -> str:
    """As people type it: "ante", "blind.pays_on_loss", or a side bet's name."""
    return str(game.find_table(key))


def find_table(game: Game, table: TableLike = None) -> tuple[str | int, ...]:
    """A table's place, as `Game.paytables` gives it."""
    return game.find_table(table).path(game)


def with_paytable(game: Game, key: TableLike, table: Paytable) -> Game:
    """The game with one table replaced, checked as a game file is."""
    *steps, slot = find_table(game, key)
    owner: Any = (data := game_to_dict(game))
    for step in steps:
        owner = owner[step]
    owner[slot] = plain_value(table)
    return Game.from_dict(data)
