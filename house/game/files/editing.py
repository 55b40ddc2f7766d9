"""Making a game with other paytables, or another option in play."""

from collections.abc import Iterable, Mapping
from typing import Any

from house.errors import InputError, MalformedError, show, suggest
from house.game.files.writing import game_to_dict
from house.game.model import Game, TableLike
from house.game.paytable import AnyTable, TableKey
from house.text.toml import plain_word


def paid_alike(game: Game, key: TableKey) -> list[TableKey]:
    """The tables that change together with one, itself included.

    With no dealer, a felt has one paytable for all the bets, which a file gives to each of them.
    """
    wins = {
        one: t for one, t in game.tables().items() if not one.is_side_bet and one.slot == "pays"
    }
    one_table = len(set(wins.values())) == 1 and not any(map(game.options, wins))
    return list(wins) if not game.dealer and key in wins and one_table else [key]


def changed_title(game: Game, key: TableKey) -> str:
    """A heading for what `with_paytable` changes."""
    return "Every bet" if len(paid_alike(game, key)) > 1 else game.title(key)


def with_paytable(game: Game, key: TableLike, table: AnyTable) -> Game:
    """The game with a table, or its option in play, replaced. It is checked as a game file is."""
    key = game.find_table(key)
    if options := game.options(key):
        return with_options(game, key, {**options, str(game.wager(key).in_play): table})
    for one in paid_alike(game, key):
        game = with_wager(game, one, {str(one.path(game)[-1]): table}, without=("lines",))
    return game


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
