"""What the felt calls each bet and each paytable."""

from house.game import Game, TableKey
from house.game.deal import HOLDEM, Street
from house.game.files.editing import paid_alike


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


def table_title(game: Game, key: TableKey) -> str:
    """Such as "Play", "Ante bonus" or "Every bet"."""
    if len(paid_alike(game, key)) > 1:
        return "Every bet"
    if key.owner == "raises":
        return raise_name(game)
    return game.title(key).removesuffix(", win or lose")
