import pytest

from house.cardroom import Hand
from house.cardroom.button import clockwise
from house.cardroom.dealing import stacked_deck
from house.cards import parse_cards
from tests.pygame_table.cardroom.visitor import Visitor


@pytest.fixture
def visit(tmp_path):
    """Start the program afresh on the same journals. Whatever ran before is closed."""
    running = []

    def start(**options):
        while running:
            running.pop().close()
        running.append(Visitor(tmp_path, **options))
        return running[0]

    yield start
    while running:
        running.pop().close()


@pytest.fixture
def rig(monkeypatch):
    """Give a seat a royal flush in every hand, or rags. `seat()` says which, at each deal."""

    def stack_the_decks(seat, *, lucky):
        hole, board = ("4d As Ks", "Qs Js Ts 2d 7c") if lucky else ("4h 3d 2c", "7c 8d Js 9h 5s")

        def rigged(rules, stacks, positions, deck, **options):
            if seat() not in stacks:
                return Hand(rules, stacks, positions, deck, **options)
            count, order = rules.game.hole_cards, clockwise(stacks, positions.button)
            holes = [
                parse_cards(hole)[-count:] if one == seat() else [None] * count for one in order
            ]
            return Hand(
                rules, stacks, positions, stacked_deck(holes, parse_cards(board)), **options
            )

        for module in ("cardroom.ring", "cardroom.sit_and_go", "tournament.event"):
            monkeypatch.setattr(f"house.{module}.Hand", rigged)

    return stack_the_decks
