"""Replaying files of hand histories against their recorded stacks."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from house.cardroom.events import Awarded
from house.cardroom.phh.read import History, parse_histories, read_history
from house.cardroom.phh.recorded import RecordedHand
from house.errors import InputError, MalformedError
from house.text.reading import read_text
from house.text.toml import show

MAX_FILE_BYTES = 200_000_000


class Mismatch(NamedTuple):
    """Stacks are written as in the file. `note` is a likely cause, or empty."""

    place: str
    recorded: list[str]
    replayed: list[str]
    note: str


@dataclass
class Report:
    """`unchecked` hands are legal, but record no finishing stacks or hide the winning cards."""

    hands: int = 0
    unchecked: int = 0
    mismatches: list[Mismatch] = field(default_factory=list)


def replay_file(path: str | os.PathLike[str], *, raise_cap: int | None = None) -> Report:
    """Replay a .phh or .phhs file. `raise_cap` is for fixed-limit hands that do not give one."""
    return replay_text(read_text(path, MAX_FILE_BYTES), str(path), raise_cap=raise_cap)


def replay_text(text: str, source: str = "history", *, raise_cap: int | None = None) -> Report:
    return replay_document(parse_histories(text, source), source, raise_cap=raise_cap)


def replay_document(
    document: Mapping[str, Any], source: str, *, raise_cap: int | None = None
) -> Report:
    report = Report()
    for place, table in _hands(document, source):
        try:
            history = read_history(table)
            hand = RecordedHand(history, raise_cap)
        except InputError as error:
            raise type(error)(f"{place}: {error}") from None
        report.hands += 1
        if history.finishing_stacks is None or not hand.decided:
            report.unchecked += 1
        elif (stacks := hand.stacks_at_end()) != history.finishing_stacks:
            recorded = [history.written(stack) for stack in history.finishing_stacks]
            replayed = [history.written(stack) for stack in stacks]
            if recorded != replayed:  # unknown stacks are equal only as written
                report.mismatches.append(Mismatch(place, recorded, replayed, _note(hand, history)))
    return report


def _hands(document: Mapping[str, Any], source: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """A .phh file is one hand, and a .phhs file a table for each, whatever the file is called."""
    if not document:
        raise MalformedError(f"{source}: the file holds no hands")
    tables = {key: value for key, value in document.items() if isinstance(value, dict)}
    if not any(not key.startswith("_") or "actions" in table for key, table in tables.items()):
        yield source, document
        return
    for key, value in document.items():
        if key in tables:
            yield f"{source}: hand [{key}]", value
        elif not key.startswith("_"):
            raise MalformedError(
                f"{source}: {show(key)} is outside any hand; put it under a [1] line"
            )


def _note(hand: RecordedHand, history: History) -> str:
    assert history.finishing_stacks is not None
    missing = sum(history.starting_stacks) - sum(history.finishing_stacks)
    pots = [event.pot for event in hand.events if isinstance(event, Awarded)]
    forced = zip(history.starting_stacks, history.antes, history.blinds, strict=True)
    differences = zip(hand.stacks_at_end(), history.finishing_stacks, strict=True)
    if not hand.complete:
        return "the actions stop before the hand is over"
    if missing > 0:
        return f"the recorded stacks are {history.written(missing)} short, as after a rake"
    if missing < 0:
        return f"the recorded stacks hold {history.written(-missing)} more than were brought"
    if len(set(pots)) < len(pots) and all(
        abs(ours - theirs) <= len(pots) * history.smallest_chip for ours, theirs in differences
    ):
        return "a pot was split, and rooms differ on who gets the odd chips"
    if any(stack - ante < blind == max(history.blinds) for stack, ante, blind in forced):
        return "the big blind was short, and here callers still owe it in full"
    return ""
