"""A round from street to street. The rules and the dealing procedure both tell it from here."""

from dataclasses import dataclass

from house.game.model import Game
from house.game.wagers import Decision, Street


@dataclass(frozen=True)
class Stage:
    """One street: the cards that it turns up, and what is then asked of a player."""

    street: Street
    cards: int
    sets_point: bool
    decision: Decision | None
    only_if_not_raised: bool
    """Whether a player who raised earlier is asked for no bet."""

    @property
    def asks(self) -> bool:
        return self.sets_point or self.decision is not None


def stages(game: Game) -> list[Stage]:
    decisions, found, out = game.raises.decisions, [], 0
    for street in Street:
        after_a_raise = game.raises.only_one and any(earlier < street for earlier in decisions)
        sets_point = street is game.point_street
        cards, out = street.board_size - out, street.board_size
        found.append(Stage(street, cards, sets_point, decisions.get(street), after_a_raise))
    return found


def opening_wagers(game: Game) -> str:
    return "an ante and an equal blind" if game.blind else "an ante"
