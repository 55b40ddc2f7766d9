"""What the felt calls each bet and each paytable."""

from house.game import Game, TableKey
from house.game.deal import HOLDEM, Street
from house.game.words import listing


def has_several_raises(game: Game) -> bool:
    return len(game.raises.decisions) > 1 and not game.raises.only_one


def raise_name(game: Game, street: Street | None = None) -> str:
    """The name of the bet on one street, or of all the bets together."""
    decisions = game.raises.decisions
    if street is None and len(decisions) == 1:
        (street,) = decisions
    name = game.raises.name or "Bet"
    if street is None:
        return name
    if own := decisions[street].name:
        return own
    if not has_several_raises(game):
        return name
    if game.board == HOLDEM:
        return str(street).capitalize()
    return f"{name} {list(decisions).index(street) + 1}"


def paid_alike(game: Game, key: TableKey) -> tuple[TableKey, ...]:
    """This table, and any other main wager's that is the same. They are printed once."""
    if key.is_side_bet or key.slot != "pays":
        return (key,)
    tables = game.tables()
    return tuple(
        other
        for other, table in tables.items()
        if not other.is_side_bet and other.slot == "pays" and table == tables[key]
    )


def table_title(game: Game, key: TableKey) -> str:
    """Such as "Play", "Ante bonus" or "Every bet"."""
    names = [
        raise_name(game) if one.owner == "raises" else game.title(one).removesuffix(", win or lose")
        for one in paid_alike(game, key)
    ]
    if len(names) > len(game.wagers) and game.raises.decisions:
        return "Every bet"
    return listing(names, "and")
