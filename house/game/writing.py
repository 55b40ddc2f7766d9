"""Games written back out: as plain data, as a commented file, and as a hash of their rules."""

import hashlib
import json
import textwrap
from enum import StrEnum
from fractions import Fraction
from typing import Any

import tomli_w

from house.game.lines import HandLine
from house.game.model import Game
from house.game.paytable import Paytable
from house.text.toml import Section

_OPENING = (
    "if_unqualified: win (by the paytable, whatever the hands), even-money, push, or play (by the "
    "showdown as usual)."
)
_COMMENTS = {
    "": "A game file for double-holdem. Edit it, then run: double-holdem analyze FILE\n"
    "Stakes are in antes. To cap one round's net win, set max_payout here, above [player].",
    "player": "cards: 2 or 3. With 3, sets_point: preflop, flop or river.",
    "dealer": "hand: best-two (of three), first-point, high-point or two-cards.\n"
    'qualifies: "always", or a hand such as "pair of fours" or "ace high".',
    "ante": f"The opening wager. A [blind] table adds a second one.\n{_OPENING}",
    "blind": f"A second opening wager of one ante.\n{_OPENING}",
    "pays": "Paid on a win, to 1, by the best line that the hand reaches; a win below the lowest "
    'line pushes. Write 3, 1.5, "3:2", "8 for 1" or "push".',
    "pays_on_loss": "Paid in place of the loss when a hand this good is beaten.",
    "raises": "Raises pay 1 to 1. if_unqualified: push or play. only_one: no further decision "
    "after a raise.\nFor any of preflop, flop, turn and river: the sizes to bet, and otherwise "
    "check or fold.",
    "side_bets": "cards: hole, flop or final. A side bet loses below its lowest line.",
}


def game_to_dict(game: Game) -> dict[str, Any]:
    """The game in its one canonical spelling, fit for JSON, TOML and `Game.from_dict`."""
    data: dict[str, Any] = _plain(game)
    data["dealer"].setdefault("qualifies", "always")
    return data


def _plain(value: Any) -> Any:
    match value:
        case Section():
            return {key: _plain(item) for key, item in value if item not in (None, "", ())}
        case Paytable():
            return {line.key: _exact(pay, ":") for line, pay in value}
        case tuple():
            return list(map(_plain, value))
        case Fraction():
            return _exact(value, "/")
        case StrEnum() | HandLine():
            return str(value)
    return value


def _exact(amount: Fraction, mark: str) -> int | str:
    return amount.numerator if amount.denominator == 1 else str(amount).replace("/", mark)


def rules_hash(game: Game) -> str:
    """SHA-256 of the rules, however they were typed. The name and description are left out."""
    rules = {k: v for k, v in game_to_dict(game).items() if k not in ("name", "description")}
    return hashlib.sha256(json.dumps(rules, sort_keys=True).encode()).hexdigest()


def game_to_toml(game: Game) -> str:
    """A commented game file."""
    data = game_to_dict(game)
    tables = {key: data.pop(key) for key in list(data) if isinstance(data[key], dict)}
    side_bets = data.pop("side_bets", [])
    blocks = [_block("", "", data)]
    for name, table in tables.items():
        paytables = {key: table.pop(key) for key in ("pays", "pays_on_loss") if key in table}
        blocks.append(_block(name, f"[{name}]", table))
        blocks += [_block(key, f"[{name}.{key}]", pays) for key, pays in paytables.items()]
    for side_bet in side_bets:
        pays = side_bet.pop("pays")
        blocks += [
            _block("side_bets", "[[side_bets]]", side_bet),
            _block(None, "[side_bets.pays]", pays),
        ]
    return "\n\n".join(blocks) + "\n"


def _block(topic: str | None, heading: str, table: dict[str, Any]) -> str:
    paragraphs = [] if topic is None else _COMMENTS[topic].split("\n")
    comments = [f"# {line}" for text in paragraphs for line in textwrap.wrap(text, 78)]
    keys = [f"{key} = {_inline(value)}" for key, value in table.items()]
    return "\n".join([*comments, *([heading] if heading else []), *keys])


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
