"""A live event: the director's state machine on the wall clock, kept in a journal.

The journal holds the rules, every action with its time, and how every draw fell. The state is
always what replaying them gives, so an undo is one more record, which names the action to skip.

The draws form one list. A record keeps the first `draws_kept` of it, and adds its own `draws`.
Format 1 had no such list: its draws are made again from the seed, and recorded when it is opened.

Format 3 added the action "void", and two rules that hold only for records with a `format` of 3 or
more: a change of rules leaves earlier prices alone, and a table that opens in play is filled.
"""

import hashlib
import random
import re
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import takewhile
from operator import attrgetter, eq
from pathlib import Path
from typing import Any, NamedTuple, Self

from house.errors import IllegalError, InputError
from house.storage.journal import Journal, JournalError, default_path
from house.tournament.actions import perform
from house.tournament.amounts import count_of
from house.tournament.director import Director, Phase
from house.tournament.draws import Drawn, Draws, SeedDraws
from house.tournament.notices import News, Notice
from house.tournament.rule_files import PRESETS, parse_rules
from house.tournament.seating import Seat, SeatChange

KIND, VERSION = "director", 3

Record = dict[str, Any]

_DRAWN_BY = attrgetter("seats", "first_button", "mover")  # the rules that shape a draw


class LogLine(NamedTuple):
    time: int  # seconds since the Unix epoch
    lines: list[str]
    override: str = ""  # the director's reason
    undone: bool = False


def journal_for(source: str) -> Path:
    """Each preset, and each rule file wherever it lies, has a journal of its own."""
    if source.lower() in PRESETS:
        return default_path(f"director-{source.lower()}")
    path = Path(source).resolve()
    name = re.sub(r"\W+", "-", path.stem)[:40]
    return default_path(f"director-{name}-{hashlib.sha256(bytes(path)).hexdigest()[:8]}")


def set_aside(path: Path) -> Path:
    """Rename a journal that no other program is using."""
    Journal(path, kind=KIND, version=VERSION).close()
    kept = path.with_stem(f"{path.stem}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}")
    try:
        return path.rename(kept)
    except OSError as error:
        raise JournalError(f"{path}: cannot move it aside: {error.strerror}") from None


class LiveEvent:
    """A tournament with real cards, kept in a journal and resumed from it.

    Use it inside `with event.current()`, which takes the lock and brings the clock up to date.
    The clock runs on while the program is down, as the play in the room does.
    """

    def __init__(
        self,
        path: Path,
        rules_text: str,
        *,
        source: str = "rules",
        seed: int | None = None,
        wall_clock: Callable[[], float] = time.time,
    ) -> None:
        self._journal = Journal(path, kind=KIND, version=VERSION)
        self._wall_clock = wall_clock
        self._lock = threading.RLock()
        self._at = self._ahead = 0  # the event's time, and how far that is ahead of the computer's
        self.fraction = 0.0
        """How much of the current second has passed."""
        self.opening_messages: list[str] = []
        """What to tell the director on opening, such as that the event is being resumed."""
        self._kept: list[Drawn] = []  # the draws that the journal holds
        try:
            self._records = [entry.event for entry in self._journal.entries()]
            if self._records:
                self._resume(rules_text, source)
            else:
                parse_rules(rules_text, source)
                seed = secrets.randbits(128) if seed is None else seed
                key = secrets.token_urlsafe(16)
                opening = {"format": VERSION, "seed": seed, "key": key, "rules": rules_text}
                self._records.append({"type": "open", **opening})
                self._replay()
                self._append(self._records.pop())
        except BaseException:
            self._journal.close()
            raise
        self.key: str = self._records[0]["key"]
        """The secret that the director's page must show to change anything."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._journal.close()

    @contextmanager
    def current(self) -> Iterator[Director]:
        """Take the lock, bring the clock up to date, and give the event's `Director`."""
        with self._lock:
            wall, self.fraction = divmod(self._wall_clock(), 1)
            # If the computer's clock is put back, the event's must neither follow nor stand still.
            self._ahead = max(self._ahead, self._at - int(wall)) if self._at else 0
            self._run_to(int(wall) + self._ahead)
            if self._made != self._kept:  # by the clock, as when tables are balanced at a break
                with suppress(JournalError):  # the next look tries again
                    self._append({"type": "draws", "at": self._at, "ahead": self._ahead})
            yield self.director

    @property
    def revision(self) -> str:
        """Changes whenever anything but the time does."""
        first_period = bool(self.director.rebuys.first_period_left)
        return f"{len(self._records)}.{len(self.director.notices)}.{first_period:d}"

    @property
    def undoable(self) -> Record | None:
        """The record of the action that `undo` would take back, or None."""
        return self._standing[-1] if self._standing else None

    def act(self, request: str, name: str, fields: Mapping[str, Any], override: str = "") -> None:
        """Do it, and have it on the disk, or change nothing. A `request` is carried out once."""
        with self._all_or_nothing() as director:
            if request in self._requests:
                return
            heard, self._drawn_before[request] = len(director.notices), len(self._made)
            perform(director, name, fields, override=bool(override))
            said = [notice.text for notice in director.notices[heard:]]
            if not said:
                raise IllegalError("that is so already")
            record = {"type": "action", "format": VERSION, "do": name, "with": fields}
            record |= {"override": override, "said": said} | self._stamp(request)
            self._note(self._append(record))

    def undo(self, request: str, action: str) -> None:
        """Take back the latest action, which the caller names so as not to hit another.

        Whoever is then in another seat is told to go there. Time spent paused stays so.
        """
        with self._all_or_nothing() as before:
            if request in self._requests:
                return
            if self.undoable is None or self.undoable["request"] != action:
                raise IllegalError("that is no longer the latest action; look again")
            undone, draws = self.undoable, self._drawn_before[action]
            record = {"type": "undo", "action": action, **self._stamp(request)}
            record["said"] = [f"Undone: {undone['said'][0]}"]
            if undone["do"] == "set_paused":
                record["paused"], draws = not before.paused, len(self._made)
            self._replay(record, draws=draws)
            seats, seating = before.seating.seats, self.director.seating
            for who, seat in seating.seats.items():
                if seats.get(who, seat) != seat:
                    record.setdefault("moves", []).append([who, seats[who], seat])
                    name = before.desk.players[who].name
                    record["said"].append(f"{name} goes back to {seating.name(seat)}")
            if "moves" in record:
                self._replay(record, draws=draws)
            self._append(record)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[Director]:
        with self.current() as director:
            try:
                yield director
            except Exception:
                at, ahead = self._at, self._ahead
                self._replay()
                self._ahead = ahead
                self._run_to(at)
                raise

    def _stamp(self, request: str) -> Record:
        return {"request": request, "at": self._at, "ahead": self._ahead}

    def _append(self, record: Record) -> Record:
        if self._made != self._kept:
            same = sum(1 for _ in takewhile(bool, map(eq, self._made, self._kept)))
            record |= {"draws_kept": same, "draws": self._made[same:]}
        self._journal.append(record, version=VERSION)
        self._records.append(record)
        self._kept = self._made.copy()
        return record

    def _resume(self, rules_text: str, source: str) -> None:
        try:
            for record in self._records:
                if "draws" in record:
                    self._kept[record["draws_kept"] :] = record["draws"]
            self._replay()
        except (InputError, LookupError, TypeError, ValueError) as error:
            raise JournalError(f"{self._journal.path}: cannot replay the event: {error}") from None
        if self.director.desk.players:
            self.opening_messages.append(
                f"Resuming {self.director.rules.name}, with"
                f" {count_of(len(self.director.desk.players), 'player')}; --new starts another."
            )
        if rules_text == self._rules_text:
            return
        if self.director.started:
            self.opening_messages.append(
                f"Warning: {source} has changed, but play has started, so the old rules stand."
            )
            return
        old, new = self.director.rules.tables, parse_rules(rules_text, source).tables
        record = {"type": "rules", "format": VERSION, "rules": rules_text}
        try:
            self._replay(record, draws=None if _DRAWN_BY(old) == _DRAWN_BY(new) else 0)
        except InputError as error:
            raise InputError(
                f"{source}: what is recorded so far does not fit the changed rules ({error});"
                " change them back, or add --new"
            ) from None
        self._append(record)
        message = f"{source} has changed; the event now follows it."
        if self.director.desk.players:
            message += " What is sold already keeps its price."
        self.opening_messages.append(message)

    def _replay(self, *new: Record, draws: int | None = None) -> None:
        """From the start, and through any `new` records. Only the first `draws` draws stand."""
        records = [*self._records, *new]
        self._rules_text = [record["rules"] for record in records if "rules" in record][-1]
        chance = (Draws if "format" in records[0] else SeedDraws)(random.Random(records[0]["seed"]))
        self._made: list[Drawn] = []
        chance.script, chance.made = deque(self._kept[:draws]), self._made
        self.director = Director(parse_rules(self._rules_text), chance)
        """The state of the event. Read it inside `current`."""
        repricing = [one for one in records[1:] if "rules" in one and "format" not in one]
        self.director.desk.prices = parse_rules([records[0], *repricing][-1]["rules"])
        self._drawn_before: dict[str, int] = {}  # by request
        self.log: list[LogLine] = []
        """Each action and each change of the clock, with its time."""
        self._standing: list[Record] = []
        self._requests: set[str] = set()
        self._at = self._ahead = 0
        undos = {record["action"]: record for record in records if record["type"] == "undo"}
        for record in records:
            if record["type"] == "rules" and "format" in record:
                self.director.desk.prices = parse_rules(record["rules"])
            if "at" in record:
                self._ahead = record["ahead"]
                self._run_to(record["at"])
            if "request" in record:
                self._drawn_before[record["request"]] = len(self._made)
                self._repeat(record, undos.get(record["request"]))
                self._note(record, undone=record["request"] in undos)

    def _repeat(self, record: Record, undo: Record | None) -> None:
        director = self.director
        if record["type"] == "undo":
            for player, source, target in record.get("moves", ()):
                move = SeatChange(player, Seat(*source), Seat(*target))
                director.notices.append(Notice(News.MOVE, "Undone", director.now, player, move))
        elif undo is None:
            # Earlier formats started play without the warnings of today.
            override = bool(record["override"]) or record["do"] == "start"
            director.fills_new_tables = "format" in record
            perform(director, record["do"], record["with"], override=override)
            director.fills_new_tables = True
        if director.phase is Phase.PLAYING:
            if undo and "paused" in undo:  # a pause or a resumption holds until it is undone
                director.paused = not undo["paused"]
            elif "paused" in record:
                director.paused = record["paused"]

    def _note(self, record: Record, *, undone: bool = False) -> None:
        self._requests.add(record["request"])
        when = record["at"] - record["ahead"]
        self.log.append(LogLine(when, record["said"], record.get("override", ""), undone))
        if record["type"] == "action" and not undone:
            self._standing.append(record)

    def _run_to(self, at: int) -> None:
        director = self.director
        heard, origin = len(director.notices), self._at - self._ahead - director.now
        director.advance(at - self._at)
        self.log += [LogLine(origin + new.at, [new.text]) for new in director.notices[heard:]]
        self._at = at
