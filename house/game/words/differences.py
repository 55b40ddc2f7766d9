"""A changed rule or pay in words: what it is, what it was and what it is now."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from house.game.amounts import Money, format_amount, format_share, format_sum
from house.game.deal import Board
from house.game.files.differences import Difference, Path, later_names
from house.game.keys import Key, keys_of
from house.game.lines import HandLine
from house.game.model import Game
from house.game.paytable import SLOT_TITLES, Paytable
from house.game.side_bets import Meter, SideBet
from house.game.sides import Dealer, PlayerRules
from house.game.wagers import Decision, Raises, Wager
from house.game.words.dealer import calls_in_words
from house.game.words.phrases import (
    antes,
    card_count,
    hand_name,
    line_name,
    multiples,
    paytable_in_words,
)
from house.game.words.side_bets import side_bet_cards
from house.ranges import Range
from house.text.toml import Section

_NONE = "none"
_TABLE_TITLES = SLOT_TITLES | {"lines": "", "envy": " envy"}


class Wording(NamedTuple):
    """Such as ("Ante: full house", "2 to 1", "3 to 1")."""

    subject: str
    before: str
    after: str


def difference_in_words(old: Game, new: Game, difference: Difference) -> Wording:
    was, now = _read(old, difference.old_path), _read(new, difference.new_path)
    subject = was.subject if difference.after is None else now.subject
    if difference.after is None and difference.old_path[0] == "side_bets":
        name = old.side_bets[int(difference.old_path[1])].name
        subject = subject.replace(name, later_names(old, new)[name], 1)
    return Wording(subject, _said(was, difference.before), _said(now, difference.after))


class _Reading(NamedTuple):
    subject: str
    value: str
    is_table: bool = False


def _said(reading: _Reading, in_file: object) -> str:
    """A wager holds a table in `pays` even if its file has it among `options`, or as `lines`."""
    return "given another way" if reading.is_table and in_file is None else reading.value


def _read(game: Game, path: Path) -> _Reading:
    """Follows a path of the game's file through the game itself."""
    held: Any = game
    owner, label, key, bet = "", "", None, None
    for depth, step in enumerate(path):
        if isinstance(held, Paytable):
            return _line(held, step, f"{owner}{label}")
        if isinstance(held, Section):
            key, held = keys_of(type(held))[str(step)], getattr(held, str(step))
            label = _label(owner, str(step), key)
        elif isinstance(held, tuple):
            if int(step) >= len(held):
                return _Reading("", _NONE)
            held = held[int(step)]
            bet = held if isinstance(held, SideBet) else bet
            label = f": {held.name} meter" if isinstance(held, Meter) else held.name
        elif path[depth - 1] == "options":
            held, label = held.get(step), f", option {step}"
        else:
            held, label = held.get(Fraction(step)), f"{label}, for a bet of {step}"
        if isinstance(held, Section) and depth + 1 < len(path):
            owner = _owner(game, path[: depth + 1], f"{owner}{label}")
    if isinstance(held, SideBet):
        label = f"Side bet {label}"
    elif path[-1] in ("pays", "lines"):
        label += " pays"
    return _Reading(f"{owner}{label}", _value(game, held, key, bet), isinstance(held, Paytable))


def _owner(game: Game, path: Path, title: str) -> str:
    """What stands before the labels of a section's keys. The two sides' labels name them."""
    if path in (("player",), ("dealer",)):
        return ""
    return game.wager_name(str(path[0])) if len(path) == 1 else title


def _label(owner: str, name: str, key: Key) -> str:
    if not owner:
        return key.label
    if name == "bonus" and owner.casefold().endswith("bonus"):
        return ", win or lose"
    if name in _TABLE_TITLES:
        return _TABLE_TITLES[name]
    return f" {key.label.lower()}" if key.type.name == "section" else f": {key.label.lower()}"


def _line(table: Paytable[Any, Any], step: str | int, title: str) -> _Reading:
    by_step = {n if isinstance(step, int) else paid.line.key: paid for n, paid in enumerate(table)}
    if step not in by_step:
        return _Reading("", "no line")
    line, pay = by_step[step]
    return _Reading(f"{title}: {line_name(table, line)}", table.show(pay))


def _value(game: Game, value: Any, key: Key | None, bet: SideBet | None) -> str:
    kind, sign = key.type.name if key else "", bet.currency if bet else ""
    match value:
        case bool():
            return "yes" if value else "no"
        case None if key is keys_of(Dealer)["qualifies"]:
            return "by hole cards" if game.dealer.calls else "always"
        case Range() | Mapping() if kind == "calls":
            return calls_in_words(game)
        case None if key in (keys_of(Wager)["pays"], keys_of(Raises)["pays"]):
            return "1 to 1"
        case None if kind == "choice" and key is not keys_of(PlayerRules)["sets_point"]:
            return "not stated"
        case None:
            return _NONE
        case Paytable():
            return paytable_in_words(value)
        case HandLine():
            return hand_name(value, game.ranking)
        case Board():
            streets = (f"{one} {value.turned_up(one)}" for one in value.streets[1:])
            return ", ".join(streets) or _NONE
        case Section():
            return _section(game, value, sign)
        case Mapping():
            names = value if kind == "options" else (multiples([size]) for size in value)
            items = (_value(game, one, None, bet) for one in value.values())
            return "; ".join(map("{}: {}".format, names, items)) or _NONE
        case tuple():
            return multiples(value)
        case Money():
            return format_sum(value, sign)
        case Fraction() if kind in ("percent", "share"):
            return format_share(value)
        case Fraction():
            return antes([value]) if kind == "antes" else format_amount(value)
    if key and value in key.labels:
        return key.labels[value][0].lower() + key.labels[value][1:]
    return str(value).replace("-", " ") if kind == "choice" else str(value)


def _section(game: Game, section: Section, sign: str) -> str:
    """One that came or went whole."""
    match section:
        case Decision():
            return f"bet {multiples(section.bet)} or {section.otherwise.replace('-', ' ')}"
        case SideBet():
            return f"paid on {side_bet_cards(game, section)}"
        case Meter():
            seed, share = format_sum(section.seed, sign), format_share(section.contribution)
            return f"starts at {seed} and gains {share}"
        case Wager():
            return f"pays {paytable_in_words(section.pays) if section.pays else '1 to 1'}"
    return f"holds {card_count(game.dealer.cards)}" if section else _NONE
