"""The API's routes that search for games to meet a brief."""

import io
import json
import threading
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from fractions import Fraction
from typing import Any

from flask import Blueprint, Response, abort, request

from house.analysis.solver.work import Work
from house.dashboard.bodies import GameBody
from house.dashboard.files import file_name
from house.dashboard.jobs import Jobs, Json
from house.dashboard.workshop import JobAnswer, Workshop
from house.design.axes import read_axes, read_axis, variable_keys
from house.design.brief_writing import brief_to_dict, brief_to_toml
from house.design.briefs import Brief, parse_brief
from house.design.grid import grid
from house.design.sweep_figures import Kind, Method, sweep_figures
from house.design.sweep_results import SweepRow
from house.design.sweep_run import Sweep
from house.design.sweep_words import skipped_in_words, sweep_blocks
from house.errors import InputError, MalformedError
from house.game import Game, game_to_dict
from house.present.json_form import blocks_json
from house.text.toml import FieldError, raise_faults
from house.web import attachment

MAX_SEARCHES = 4


class SweepBody(GameBody):
    brief: Brief
    screen: bool = True


class StatusBody(SweepBody):
    since: int | None = None


class StartBody(SweepBody):
    give_way: bool = False


class _GivingWayError(Exception):
    """Ends a search's job between two games, since another job is waiting."""


class Search:
    """A sweep, and its rows in the order that they were heard, for a page to follow."""

    def __init__(self, body: SweepBody) -> None:
        self.sweep = _checked_sweep(body)
        self.heard: list[SweepRow] = []
        self.note = ""
        self.is_finished = False

    def run(self, work: Work, giving_way_to: Jobs | None) -> Json:
        known = {id(row) for row in self.heard}

        def hear(row: SweepRow) -> None:
            if id(row) not in known:
                self.heard.append(row)
                if giving_way_to and giving_way_to.waiting:
                    raise _GivingWayError

        def tell(note: str) -> None:
            self.note = note

        with suppress(_GivingWayError):
            self.sweep.run(threads=work.threads, progress=work.progress, on_row=hear, tell=tell)
            self.is_finished = True
            return self.sweep.result.to_dict() | {"finished": True}
        return {"finished": False}

    def status(self, since: int) -> Json:
        is_finished, heard = self.is_finished, self.heard[:]  # in this order, as a job may be on
        sweep, result = self.sweep, self.sweep.result
        skipped = skipped_in_words(sweep.skipped)
        if result.repeats:
            skipped.append(f"Skipped {result.repeats:,}: the same game as another")
        is_judged = is_finished and result and sweep.brief.bounds
        return {
            "games": sweep.games,
            "finished": is_finished,
            "heard": len(heard),
            "rows": [_row_json(row) for row in heard[since:]],
            "nearest": [row.number for row in result.nearest] if is_finished else [],
            "display": {
                "note": self.note,
                "skipped": skipped,
                "bounds": [
                    {"figure": one.figure.key, "least": _end(one.least), "most": _end(one.most)}
                    for one in sweep.brief.bounds
                ],
                "blocks": blocks_json(sweep_blocks(result)) if is_judged else [],
            },
        }


class Searches:
    """The last few that were started, each known by what was asked. So any can be resumed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._started: dict[str, Search] = {}

    def find(self, body: SweepBody) -> Search | None:
        return self._started.get(self._key(body))

    def keep(self, body: SweepBody, search: Search) -> Search:
        with self._lock:
            kept = self._started[self._key(body)] = self._started.pop(self._key(body), search)
            for old in list(self._started)[:-MAX_SEARCHES]:
                del self._started[old]
        return kept

    @staticmethod
    def _key(body: SweepBody) -> str:
        brief = body.brief
        asked = brief.name, brief.in_words(), repr(brief.vary), body.screen
        return json.dumps([game_to_dict(body.game), asked])


def add_search_routes(api: Blueprint, shop: Workshop) -> None:
    searches = Searches()

    def search_for(body: SweepBody) -> Search:
        if found := searches.find(body):
            return found
        with shop.chore():
            return Search(body)

    @api.post("/sweep/form")
    def describe_form() -> Json:
        game = GameBody.read().game
        rules = [one for one in variable_keys(game) if not one.key.startswith("side_bets.")]
        return {
            "figures": [asdict(figure) for figure in sweep_figures(game)],
            "rules": [asdict(rule) | {"choices": list(rule.choices.items())} for rule in rules],
            "tables": [
                {
                    "name": str(key),
                    "title": game.title(key),
                    "lines": [{"key": line.key, "label": str(line)} for line, _ in table],
                }
                for key, table in game.tables().items()
                if not key.is_side_bet
            ],
        }

    @api.post("/sweep/status")
    def follow_search() -> Json:
        body = StatusBody.read()
        search = search_for(body)
        status = search.status(body.since or 0)
        if body.since is None:
            with shop.chore():
                status["seconds"], status["seconds_each"] = search.sweep.seconds(shop.threads)
        return status

    @api.post("/sweep")
    def start_search() -> JobAnswer:
        body = StartBody.read()
        search = searches.keep(body, search_for(body))
        return shop.queue(lambda work: search.run(work, shop.jobs if body.give_way else None))

    @api.post("/export/sweep")
    def export_games() -> Response:
        body = SweepBody.read()
        search = searches.find(body)
        rows = search and (search.sweep.result.meeting or search.sweep.result.nearest)
        if not rows:
            abort(404, "This search has found no game to save.")
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("brief.toml", brief_to_toml(body.brief, body.game))
            for row in rows:
                for name, text in row.files().items():
                    archive.writestr(name, text)
        name = file_name(body.game.name, "-games.zip")
        return attachment(packed.getvalue(), name, "application/zip")

    @api.post("/export/brief")
    def export_brief() -> Response:
        body = SweepBody.read()
        text = brief_to_toml(body.brief, body.game).encode()
        return attachment(text, file_name(body.game.name, "-brief.toml"), "application/toml")

    @api.post("/import/brief")
    def import_brief() -> Json:
        if (file := request.files.get("file")) is None:
            raise MalformedError("send a form with the brief as `file`, and JSON as `request`")
        brief = parse_brief(file.read(), (file.filename or "the brief")[:200])
        filed = brief_to_dict(brief, GameBody.read(part="request").game)
        # JSON's objects lose their order, and that of the rules is the order of the games.
        return {"brief": filed, "order": [*filed["require"], *filed["vary"]]}


def _checked_sweep(body: SweepBody) -> Sweep:
    """A fault names the rule that has it, or else the brief."""
    faults = []
    for key, values in body.brief.vary.items():
        try:
            read_axis(body.game, key, values)
        except InputError as error:
            faults.append(FieldError(("brief", "vary", key), str(error).removeprefix(f"{key}: ")))
    raise_faults(faults)
    try:
        return Sweep(body.game, body.brief, screen=body.screen)
    except InputError as error:
        raise_faults(_misfits(body.game, body.brief.vary))
        raise FieldError(("brief",), str(error)) from None


def _misfits(game: Game, vary: Mapping[str, Any]) -> Iterator[FieldError]:
    """If the rules make no game, those that make none alone, such as one left from another game."""
    for key, values in vary.items() if _why_no_game(game, vary) else ():
        if why := _why_no_game(game, {key: values}):
            why = why.removeprefix(f"{key}: ").partition("; vary ")[0]
            why = why.replace("no combination is a game", f"this does not fit {game.name}")
            yield FieldError(("brief", "vary", key), f"{why}. Remove this row, or change the game.")


def _why_no_game(game: Game, vary: Mapping[str, Any]) -> str:
    try:
        grid(game, read_axes(game, vary))
    except InputError as error:
        return str(error)
    return ""


def _row_json(row: SweepRow) -> Json:
    is_untuned = any(
        miss.bound.figure.kind is Kind.MAIN and miss.reading.method is not Method.EXACT
        for miss in row.misses
    )
    return row.to_dict() | {
        "game": game_to_dict(row.named_game),
        "varied": [*row.varied.items()],
        "before_tuning": is_untuned,
    }


def _end(limit: Fraction | None) -> float | None:
    return None if limit is None else float(limit)
