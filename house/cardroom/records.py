"""Rebuilding a ring game or a sit-and-go from its records."""

from collections.abc import Iterable, Mapping
from typing import Any

from house.cardroom.ring import RingGame
from house.cardroom.sit_and_go import SitAndGo
from house.cardroom.table import FORMAT, Entrant, Recorder
from house.errors import InputError, MalformedError

_KINDS: dict[str, type[RingGame | SitAndGo]] = {RingGame.kind: RingGame, SitAndGo.kind: SitAndGo}


def resume(
    records: Iterable[Mapping[str, Any]], recorder: Recorder | None = None
) -> RingGame | SitAndGo | None:
    """The last game that was started, exactly as it stood, or None if there are no records.

    Nothing is recorded again; `recorder` receives only what happens from here on.
    """
    listed = list(records)
    starts = [place for place, record in enumerate(listed) if record.get("type") == "start"]
    table = None
    for place in range(starts[-1] if starts else 0, len(listed)):
        try:
            if table is None:
                table = _start(listed[place])
            else:
                table.replay(listed[place])
        except InputError as error:
            raise type(error)(f"cannot resume the game: record {place + 1}: {error}") from None
    if table is not None:
        table.recorder = recorder
    return table


def _start(record: Mapping[str, Any]) -> RingGame | SitAndGo:
    version = record.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise MalformedError(
            f"it has format {version}, and this version of double-holdem reads up to {FORMAT};"
            " upgrade it to go on"
        )
    try:
        return _KINDS[record["kind"]](
            {who["seat"]: Entrant(who["name"], who["computer"]) for who in record["entrants"]},
            buy_in=record["buy_in"],
            stake=record["stake"],
            game=record["game"],
            button=record["button"],
        )
    except (KeyError, TypeError):
        raise MalformedError("this is not the start of a ring game or a sit-and-go") from None
