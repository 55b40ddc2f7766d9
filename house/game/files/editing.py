"""Making a game with other paytables, or another option in play."""

from collections.abc import Iterable, Mapping
from typing import Any

from house.errors import InputError, MalformedError, show, suggest
from house.game.files.writing import game_to_dict
from house.game.model import Game, TableLike
from house.game.paytable import AnyTable
from house.text.toml import plain_word


def with_paytable(game: Game, key: TableLike, table: AnyTable) -> Game:
    """The game with a table, or its option in play, replaced. It is checked as a game file is."""
    key = game.find_table(key)
    if options := game.options(key):
        return with_options(game, key, {**options, str(game.wager(key).in_play): table})
    return with_wager(game, key, {str(key.path(game)[-1]): table}, without=("lines",))


def with_options(game: Game, key: TableLike, options: Mapping[str, AnyTable]) -> Game:
    """The game with these options on a wager. The one in play stays so, if it is among them."""
    key = game.find_table(key)
    if key.path(game)[-1] != "pays":
        raise InputError(f"{key} cannot have options; only the table of a win can")
    gone = () if game.wager(key).in_play in options else ("in_play",)
    return with_wager(game, key, {"options": options}, without=("pays", "lines", *gone))


def with_option(game: Game, key: TableLike, name: str) -> Game:
    """The game with one of a wager's options in play."""
    key = game.find_table(key)
    if not (options := game.options(key)):
        others = ", ".join(str(other) for other in game.tables() if game.options(other))
        mend = f"these have: {others}" if others else f"nor has any wager of {game.name}"
        raise InputError(f"{key} has no options; {mend}")
    if plain_word(name) not in map(plain_word, options):
        raise InputError(f"{key} has no option {show(name)}; {suggest(name, options)}")
    return with_wager(game, key, {"in_play": name})


def pick_options(game: Game, picks: Iterable[str]) -> Game:
    """The game with options put in play as `--option` names them: "Trips=B"."""
    picked = set()
    for pick in picks:
        wager, equals, name = pick.rpartition("=")
        if not equals:
            raise MalformedError(f"{show(pick)} needs a wager and its option, as in Trips=B")
        if (key := game.find_table(wager.strip())) in picked:
            raise InputError(f"{key} is given an option twice; keep one")
        picked.add(key)
        game = with_option(game, key, name.strip())
    return game


def with_wager(
    game: Game, key: TableLike, values: Mapping[str, object], without: Iterable[str] = ()
) -> Game:
    """The game with some keys of a table's wager set, as a file types them, and others removed."""
    data = game_to_dict(game)
    owner: Any = data
    for step in game.find_table(key).path(game)[:-1]:
        owner = owner[step]
    for name in without:
        owner.pop(name, None)
    owner.update(values)
    return Game.from_dict(data)
