"""Where each kind of game is kept between runs: its journal, and its hand histories."""

import re
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from house.cardroom.hand import Hand
from house.cardroom.phh import write_hand
from house.cardroom.records import resume
from house.cardroom.ring import RingGame
from house.cardroom.sit_and_go import SitAndGo
from house.errors import InputError
from house.storage.atomic import write_atomic
from house.storage.journal import Entry, Journal, JournalError
from house.text.reading import read_text

_FORMATS = {RingGame.kind: 1, SitAndGo.kind: 1, "tournament": 2}
_START, _END = "start", "end"
_LARGEST_HISTORY = 2**30


class SavedGames:
    """One game after another, each from a "start" event to an "end". Only the last can resume.

    `kind` is "ring-game", "sit-and-go" or "tournament". The journal lies `beside` another file.
    """

    def __init__(self, beside: Path, kind: str) -> None:
        self.kind = kind
        """Which kind of game the journal holds."""
        self.version = _FORMATS[kind]
        """The format that this release writes for that kind."""
        self.path = beside.with_name(f"{beside.stem}-{kind}.sqlite")
        """The journal's file."""
        self._journal: Journal | None = None

    @property
    def journal(self) -> Journal:
        """Made when the first game starts."""
        self._journal = self._journal or Journal(self.path, kind=self.kind, version=self.version)
        return self._journal

    @property
    def in_progress(self) -> bool:
        """Whether the last game has not ended."""
        last = next(self.journal.entries(newest_first=True), None) if self.path.exists() else None
        return last is not None and last.event.get("type") != _END

    def last_game(self) -> list[Entry]:
        """The journal's entries from the last "start" on."""
        entries = []
        for entry in self.journal.entries(newest_first=True):
            entries.append(entry)
            if entry.event.get("type") == _START:
                return entries[::-1]
        raise self.senseless("no game starts in it")

    def table(self) -> RingGame | SitAndGo:
        """The last ring game or sit-and-go, where it stood. It goes on recording here."""
        records = [entry.event for entry in self.last_game()]
        try:
            table = resume(records, self.record)
        except InputError as error:
            raise type(error)(f"{self.path}: {error}") from None
        assert table is not None
        return table

    def history(self) -> "HistoryFile":
        """Of the last game, named for its day (UTC) and its first event's number."""
        start = self.last_game()[0]
        day = time.strftime("%Y-%m-%d", time.gmtime(start.time))
        return HistoryFile(
            self.path.parent / "hands" / f"{self.path.stem}-{day}-{start.number}.phhs"
        )

    def record(self, *events: Mapping[str, Any]) -> None:
        """Add these events to the journal, all or none."""
        self.journal.append(*events, version=self.version)

    def end(self) -> None:
        """Mark the last game as over, so that it is not resumed."""
        if self.in_progress:
            self.record({"type": _END})

    def senseless(self, why: str) -> JournalError:
        """The error to raise for a saved game that cannot be resumed."""
        return JournalError(f"{self.path}: cannot resume the saved game: {why}")

    def close(self) -> None:
        """Let go of the journal."""
        if self._journal:
            self._journal.close()
        self._journal = None


class HistoryFile:
    """A game's .phhs file. It holds only the cards that the person saw."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text: str | None = None

    def add(self, hand: Hand, names: Mapping[int, str], seat: int) -> None:
        """Unless it is the last hand there, as after a resume. A failed write is made up later."""
        if self._text is None:
            self._text = read_text(self.path, _LARGEST_HISTORY) if self.path.exists() else ""
        count = len(re.findall(r"^\[", self._text, re.MULTILINE))
        if not self._text.endswith(write_hand(hand, number=count, names=names, seen_by=seat)):
            self._text += write_hand(hand, number=count + 1, names=names, seen_by=seat)
            try:
                self.path.parent.mkdir(exist_ok=True)
            except OSError as error:
                raise InputError(f"{self.path.parent}: cannot make it: {error.strerror}") from None
            write_atomic(self.path, self._text)
