"""Hold'em between players: the engine, computer players and tables. See docs/cardroom.md."""

from house.cardroom.actions import Action, ActionKind, Options
from house.cardroom.button import Positions
from house.cardroom.computer import computer_player
from house.cardroom.hand import Hand
from house.cardroom.player import Player, play_hand
from house.cardroom.records import resume
from house.cardroom.ring import RingGame
from house.cardroom.rules import Betting, RoomStreet, Rules, Variant
from house.cardroom.saved import SavedGames
from house.cardroom.sit_and_go import SitAndGo
from house.cardroom.table import Entrant
from house.cardroom.view import SeatState, SeatView

__all__ = [
    "Action",
    "ActionKind",
    "Betting",
    "Entrant",
    "Hand",
    "Options",
    "Player",
    "Positions",
    "RingGame",
    "RoomStreet",
    "Rules",
    "SavedGames",
    "SeatState",
    "SeatView",
    "SitAndGo",
    "Variant",
    "computer_player",
    "play_hand",
    "resume",
]
