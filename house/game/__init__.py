"""The player-vs-house game: its file, its paytables, its settlement and one round of play."""

from house.game.betting import Choice, Move, MoveKind
from house.game.deal import Board, HandRule, Street
from house.game.files.loading import GameLike, load_game, load_preset, parse_game, preset_names
from house.game.files.writing import game_to_dict, game_to_toml, rules_hash
from house.game.lines import HandLine
from house.game.model import Game
from house.game.paytable import Paytable, TableKey
from house.game.ranking import Ranking
from house.game.round import Bet, Round
from house.game.settlement import Result, Showdown, settle, settle_side_bet
from house.game.words import rules_in_words

__all__ = [
    "Bet",
    "Board",
    "Choice",
    "Game",
    "GameLike",
    "HandLine",
    "HandRule",
    "Move",
    "MoveKind",
    "Paytable",
    "Ranking",
    "Result",
    "Round",
    "Showdown",
    "Street",
    "TableKey",
    "game_to_dict",
    "game_to_toml",
    "load_game",
    "load_preset",
    "parse_game",
    "preset_names",
    "rules_hash",
    "rules_in_words",
    "settle",
    "settle_side_bet",
]
