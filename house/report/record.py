"""Who wrote a report, for whom, and which edition it is. None of it is a rule of the game."""

import datetime
from contextlib import suppress
from importlib.metadata import version

from house.errors import IllegalError, InputError, MalformedError, show
from house.game.files.writing import rules_hash
from house.game.keys import read_name
from house.game.model import Game

MAX_REVISION = 32  # characters, since it stands at the foot of every page
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


class ReportRecord:
    """What a report says of itself. Each part may be left out, and none is in the rules hash.

    `date` is a date, "today", or text such as "2026-03-31" or "31 March 2026".
    """

    def __init__(
        self,
        author: str | None = None,
        client: str | None = None,
        revision: str | int | None = None,
        date: datetime.date | str | None = None,
    ) -> None:
        typed = {"Author": author, "Client": client, "Revision": revision, "Date": date}
        self.facts: dict[str, str] = {}
        """The parts that were given, by their labels."""
        for label, value in typed.items():
            try:
                if text := read_fact(label.lower(), value):
                    self.facts[label] = text
            except InputError as error:
                raise type(error)(f"the {label.lower()}: {error}") from None


def read_fact(name: str, typed: object) -> str:
    """As it is printed; empty if it was left blank."""
    if typed is None or not str(typed).strip():
        return ""
    if name == "date":
        return _date(typed).isoformat()
    text = read_name(typed)
    if name == "revision" and len(text) > MAX_REVISION:
        raise IllegalError(
            f"this is longer than the limit of {MAX_REVISION} characters; shorten it"
        )
    return text


def _date(typed: object) -> datetime.date:
    if isinstance(typed, datetime.date):
        return datetime.date(typed.year, typed.month, typed.day)
    text = " ".join(str(typed).replace(",", " ").split())
    if text.lower() == "today":
        return datetime.date.today()
    for form in _DATES:  # none that could be read with the day and the month either way round
        with suppress(ValueError):
            return datetime.datetime.strptime(text, form).date()
    raise MalformedError(
        f"{show(typed)} is not a date that can be read for certain; write one such as 2026-03-31, "
        "31 March 2026 or today"
    )


def edition(game: Game, record: ReportRecord | None) -> str:
    """What a loose page or a printer's proof is known by."""
    facts = record.facts if record else {}
    revision = f"revision {facts['Revision']}" if "Revision" in facts else ""
    parts = program(), f"rules {rules_hash(game)[:16]}", revision, facts.get("Date")
    return " · ".join(filter(None, parts))


def program() -> str:
    return f"double-holdem {version('double-holdem')}"
