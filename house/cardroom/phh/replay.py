"""Replaying files of hand histories against their recorded stacks."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple

from house.cardroom.events import Awarded
from house.cardroom.phh.read import UNKNOWN_STACK, History, parse_histories, read_history
from house.cardroom.phh.recorded import RecordedHand
from house.errors import InputError, MalformedError, show
from house.text.reading import read_text
from house.text.toml import plain_word

MAX_FILE_BYTES = 200_000_000


class Mismatch(NamedTuple):
    """Stacks are written as in the file. `note` is a likely cause, or empty."""

    place: str
    """The file and the hand in it."""
    recorded: list[str]
    """The finishing stacks that the history gives."""
    replayed: list[str]
    """The stacks that the replay ended with."""
    note: str
    """A likely cause, or empty."""


@dataclass
class Report:
    """What a replay found."""

    hands: int = 0
    """How many hands were replayed."""
    unchecked: int = 0
    """How many of them record no finishing stacks, or hide the winning cards."""
    mismatches: list[Mismatch] = field(default_factory=list)
    """The hands that ended with other stacks than they record."""
    refused: list[str] = field(default_factory=list)
    """Why each hand that could not be replayed was not."""


def replay_file(
    path: str | os.PathLike[str], *, raise_cap: int | None = None, keep_going: bool = False
) -> Report:
    """Replay a .phh or .phhs file, and compare each hand with its recorded stacks.

    `raise_cap` is for fixed-limit hands that do not give one. An illegal or malformed hand raises
    InputError or, with `keep_going`, is listed in the report.
    """
    text = read_text(path, MAX_FILE_BYTES)
    return replay_text(text, str(path), raise_cap=raise_cap, keep_going=keep_going)


def replay_text(
    text: str, source: str = "history", *, raise_cap: int | None = None, keep_going: bool = False
) -> Report:
    """As `replay_file`, for a file's text."""
    document = parse_histories(text, source)
    return replay_document(document, source, raise_cap=raise_cap, keep_going=keep_going)


def replay_document(
    document: Mapping[str, Any],
    source: str,
    *,
    raise_cap: int | None = None,
    keep_going: bool = False,
) -> Report:
    report = Report()
    for place, table in _hands(document, source):
        try:
            hand, history = _replay(table, raise_cap)
        except InputError as error:
            if not keep_going:
                raise type(error)(f"{place}: {error}") from None
            report.refused.append(f"{place}: {error}")
            continue
        report.hands += 1
        if history.finishing_stacks is None or not hand.decided:
            report.unchecked += 1
        elif any(_gains(hand, history)):
            recorded = [history.written(stack) for stack in history.finishing_stacks]
            replayed = [history.written(stack) for stack in hand.stacks_at_end()]
            report.mismatches.append(Mismatch(place, recorded, replayed, _note(hand, history)))
    return report


def _replay(table: Mapping[str, Any], raise_cap: int | None) -> tuple[RecordedHand, History]:
    """By the plain reading, unless that fails and another gives the recorded stacks."""
    plain = read_history(table)
    for history in chain([plain], _other_readings(table, plain)):
        with suppress(InputError):
            hand = RecordedHand(history, raise_cap)
            if not any(_gains(hand, history)):
                return hand, history
    return RecordedHand(plain, raise_cap), plain


def _other_readings(table: Mapping[str, Any], plain: History) -> Iterator[History]:
    # PokerKit halves a cent, asks callers for no more than a short blind, and counts any raise.
    fine = read_history(table, finely=True)
    forced = zip(fine.blinds, fine.starting_stacks, fine.antes, strict=True)
    blinds = [min(blind, max(0, stack - ante)) for blind, stack, ante in forced]
    yield replace(fine, blinds=blinds, short_raises_count=True)
    # A returning player posts a dead small blind, alone or with a live big one. PHH has no field
    # for that, so some writers put the whole sum among the blinds.
    small, big, *posts = plain.blinds
    dead = [0, 0, *(small if abs(post) in (small, small + big) else 0 for post in posts)]
    if any(dead):
        yield replace(
            plain,
            antes=[ante + more for ante, more in zip(plain.antes, dead, strict=True)],
            blinds=[d - abs(b) if d else b for b, d in zip(plain.blinds, dead, strict=True)],
        )


def _gains(hand: RecordedHand, history: History) -> list[int]:
    """What each player is recorded to have over the replayed stack, where that can be known."""
    recorded, replayed = history.finishing_stacks, hand.stacks_at_end()
    if recorded is None or recorded == replayed or not hand.decided:
        return []
    return [
        theirs - ours
        if abs(theirs - ours) > history.slack and min(theirs, ours) < UNKNOWN_STACK // 2
        else 0
        for theirs, ours in zip(recorded, replayed, strict=True)
    ]


def _hands(document: Mapping[str, Any], source: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """A .phh file is one hand, and a .phhs file a table for each, whatever the file is called."""
    if not document:
        raise MalformedError(f"{source}: the file holds no hands")
    tables = {key: value for key, value in document.items() if isinstance(value, dict)}
    own_fields = not tables or "variant" in map(plain_word, document.keys() - tables.keys())
    if own_fields and not any("actions" in table for table in tables.values()):
        yield source, document
        return
    if strays := [key for key in document if key not in tables and not key.startswith("_")]:
        raise MalformedError(
            f"{source}: {show(strays[0])} is outside any hand; put it under a [1] line"
        )
    yield from ((f"{source}: hand [{key}]", table) for key, table in tables.items())


def _note(hand: RecordedHand, history: History) -> str:
    gains = _gains(hand, history)
    missing = -sum(gains)
    awards = [event for event in hand.events if isinstance(event, Awarded)]
    pots, winners = [award.pot for award in awards], {award.seat for award in awards}
    short = [player for player, gain in enumerate(gains, 1) if gain < 0]
    if not hand.complete:
        return "the actions stop before the hand is over"
    for player in short:
        small_blind = min(filter(None, map(abs, history.blinds)), default=0)
        if (
            player > 2
            and player not in winners
            and abs(gains[player - 1] + small_blind) <= history.slack
        ):
            return (
                f"p{player} is {history.written(small_blind)} short, as after a dead blind that the"
                " history leaves out; list it in antes"
            )
    if missing > 0:
        cause = ", as after a rake" if winners.issuperset(short) else ""
        return f"the recorded stacks are {history.written(missing)} short{cause}"
    if missing < 0:
        return f"the recorded stacks hold {history.written(-missing)} more than were brought"
    if len(set(pots)) < len(pots) and max(map(abs, gains)) <= len(pots) * history.smallest_chip:
        return "a pot was split, and rooms differ on who gets the odd chips"
    return ""
