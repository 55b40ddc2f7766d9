"""With every seat as full as it can be, no two things on the table touch a pixel in common."""

from itertools import combinations

import pygame
import pytest

from house.cardroom import Variant
from house.cards import DECK
from pygame_table.cardroom import layout
from pygame_table.cardroom.printing import RoomPrinting, dealer_button
from pygame_table.cardroom.seats import Company, Occupant
from pygame_table.cardroom.view import RoomView
from pygame_table.ui.canvas import Canvas
from pygame_table.ui.cards import CardSprite, row_poses, v_poses
from pygame_table.ui.widgets import banner, plate

SIZE = (1280, 720)


class Ink(Canvas):
    """Where things are solid; shadows and glows do not count."""

    def __init__(self):
        super().__init__(pygame.Surface(SIZE))
        self.mask = pygame.Mask(SIZE)

    def _paste(self, surface, corner, opacity):
        self.mask.draw(pygame.mask.from_surface(surface, 200), corner)


def crowded(game, seats):
    printing = RoomPrinting("Title", game, seats, ())
    view, inks = RoomView(printing), {}
    view.seat_players(
        Company(printing, 1, dict.fromkeys(view.seats, Occupant("Player 100", 277_500)))
    )

    def ink(name):
        return inks.setdefault(name, Ink())

    for number, seat in view.seats.items():
        place = seat.place
        seat.draw_plate(ink(f"plate {number}"), lit=True)
        ink(f"button {number}").put(dealer_button(2 / 3), place.button)
        poses = row_poses(place.cards, game.hole_cards, place.size)
        if game is Variant.DOUBLE_HOLDEM:
            poses += v_poses(place.cards, place.size, inverted=place.inverted)
        for pose in poses:
            card = CardSprite(DECK[0], *pose, size=place.size, face_up=1)
            card.draw(ink(f"cards {number}"))
        for seat.label, seat.bet in (("Small blind", 12_475), ("Three of a kind", 0)):
            seat.draw_spot(ink(f"spot {number}"))
    for pose in layout.room_board_poses():
        CardSprite(DECK[0], *pose, size=layout.BOARD_SIZE, face_up=1, lift=1).draw(ink("board"))
    for at in (*layout.HAND_PLATES, layout.TIMER):
        ink(f"plate at {at}").put(plate(2 / 3, "A", "B", width=256, height=80), at)
    view.pot, view.side_pots = 277_475, 100_000
    view.draw_pot(ink("pot"))
    ink("spot 1").put(banner(2 / 3, "A VERDICT", True), layout.RIBBON)  # it takes the bet's place
    return {name: one.mask for name, one in inks.items()}


@pytest.mark.parametrize("game", Variant)
@pytest.mark.parametrize("seats", range(2, 11))
def test_nothing_overlaps(game, seats):
    masks = crowded(game, seats)
    touching = [
        pair for pair in combinations(masks, 2) if masks[pair[0]].overlap(masks[pair[1]], (0, 0))
    ]
    assert touching == []
    between_bar_and_console = pygame.Rect(0, 40, SIZE[0], 560)
    for name, mask in masks.items():
        areas = mask.get_bounding_rects()
        assert areas and all(map(between_bar_and_console.contains, areas)), name


@pytest.mark.parametrize("own", [1, 4, 10])
def test_seats_run_clockwise_from_the_person(own):
    places = layout.places(Variant.DOUBLE_HOLDEM, 10, own)
    middle = pygame.Vector2(layout.BOARD)
    down = pygame.Vector2(0, 1)
    turns = [
        down.angle_to(places[(own + step - 1) % 10 + 1].cards - middle) % 360 for step in range(10)
    ]
    assert turns[0] == 0 and turns == sorted(turns)
