"""A round from street to street. The rules and the dealing procedure both tell it from here."""

from dataclasses import dataclass

from house.game.deal import Street
from house.game.model import Game
from house.game.wagers import Decision


@dataclass(frozen=True)
class Stage:
    """One street: the cards that it turns up, and what is then asked of a player."""

    street: Street
    name: str
    """Its key in a game file, and in JSON."""
    cards_name: str
    """What players call the cards that it turns up: "flop", "second community card"."""
    when: str
    cards: int
    sets_point: bool
    decision: Decision | None
    only_if_not_raised: bool
    """Whether a player who raised earlier is asked for no bet."""

    @property
    def asks(self) -> bool:
        return self.sets_point or self.decision is not None


def stages(game: Game) -> list[Stage]:
    board, decisions = game.board, game.raises.decisions
    return [
        Stage(
            street=street,
            name=board.name(street),
            cards_name=board.cards_named(street) if board.turned_up(street) else "",
            when=board.when(street),
            cards=board.turned_up(street),
            sets_point=street is game.point_street,
            decision=decisions.get(street),
            only_if_not_raised=game.raises.only_one and any(one < street for one in decisions),
        )
        for street in board.streets
    ]
