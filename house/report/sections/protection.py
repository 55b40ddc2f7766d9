"""How the game could be beaten, and what stops it."""

from house.analysis.protection.study import Protection
from house.game.model import Game
from house.present.blocks import Block, Callout
from house.present.protection import closing_table, protection_tables


def game_protection(game: Game, protection: Protection | None) -> list[Block]:
    blocks: list[Block] = [
        "Every other section assumes that no card is seen before its time. A player who does see "
        "one can do better. The dealing procedure in this report closes each leak below."
    ]
    if protection is None:
        blocks.append(Callout("Not studied: what each leak is worth to the player."))
    else:
        blocks += protection_tables(protection)
    return [*blocks, closing_table(game)]
