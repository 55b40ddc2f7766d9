"""The routes. Anyone who can reach the server may look; only the director's key may do more."""

import hmac
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Annotated, Any

from flask import Flask, Response, abort, jsonify, render_template, request
from pydantic import Field, StrictStr

import house.web as web
from house.director import exports, rule_sheet, snapshot
from house.director.roster import ROLES, preview_roster
from house.storage.journal import JournalError
from house.text.numbers import parse_count
from house.text.sheets import MAX_COLUMNS
from house.text.toml import Section
from house.tournament import RuleError
from house.tournament.desk import tidy_text
from house.tournament.live import LiveEvent

_CSV = "text/csv; charset=utf-8"
_OPEN_TO_ALL = {"static", "web.static", "console", "projector", "rules", "seating", "room"}

RequestId = Annotated[StrictStr, Field(pattern=r"^[\w-]{1,64}$")]


class ActionRequest(Section):
    """The page makes up `request` before the click, so that a second click repeats it."""

    request: RequestId
    action: StrictStr
    fields: dict[str, Any] = Field(default_factory=dict)
    override: Annotated[StrictStr, Field(max_length=300)] = ""


class UndoRequest(Section):
    request: RequestId
    action: RequestId


def create_app(event: LiveEvent, hosts: Iterable[str] = ()) -> Flask:
    app = web.guarded_app(__name__, hosts=hosts)

    @app.before_request
    def require_key() -> None:
        if request.endpoint is not None and request.endpoint not in _OPEN_TO_ALL:
            given = request.headers.get("Authorization", "").encode(errors="replace")
            if not hmac.compare_digest(given, f"Bearer {event.key}".encode()):
                abort(403, "Only the director can do this. Open the director's own address.")

    @app.errorhandler(RuleError)
    def offer_override(error: RuleError) -> tuple[Response, int]:
        return jsonify(error=str(error), may_override=True), 409

    @app.errorhandler(JournalError)
    def explain_disk(error: JournalError) -> tuple[Response, int]:
        return jsonify(error=f"Nothing was recorded. {error}"), 503

    _add_pages(app, event)
    _add_api(app, event)
    return app


def _add_pages(app: Flask, event: LiveEvent) -> None:
    sheet = event.director.rules

    @app.get("/")
    def console() -> str:
        return render_template("console.html", rules=sheet)

    @app.get("/projector")
    def projector() -> str:
        return render_template("projector.html", rules=sheet)

    @app.get("/rules")
    def rules() -> str:
        sections, schedule = rule_sheet.sections(sheet), rule_sheet.schedule(sheet)
        return render_template("rules.html", rules=sheet, sections=sections, schedule=schedule)

    @app.get("/seating")
    def seating() -> str:
        with event.current():
            tables = snapshot.room_view(event)["tables"]
        by_name = [
            {"name": player["name"], "table": table["name"], "seat": seat}
            for table in tables
            for seat, player in enumerate(table["seats"], start=1)
            if player
        ]
        by_name.sort(key=lambda row: _alphabetical(row["name"]))
        note = rule_sheet.first_button(sheet)
        return render_template("seating.html", rules=sheet, tables=tables, names=by_name, note=note)


def _add_api(app: Flask, event: LiveEvent) -> None:
    def state(view: Callable[[LiveEvent], snapshot.Json]) -> Response:
        """The clock, and the rest only if the page does not have it already."""
        with event.current():
            known = request.args.get("revision") == event.revision
            rest = None if known else view(event)
            return jsonify(revision=event.revision, clock=snapshot.clock_view(event), state=rest)

    @app.get("/api/room")
    def room() -> Response:
        return state(snapshot.room_view)

    @app.get("/api/state")
    def everything() -> Response:
        return state(snapshot.director_view)

    @app.post("/api/actions")
    def act() -> Response:
        asked = ActionRequest.from_dict(web.json_body())
        event.act(asked.request, asked.action, asked.fields, tidy_text(asked.override))
        return state(snapshot.director_view)

    @app.post("/api/undo")
    def undo() -> Response:
        asked = UndoRequest.from_dict(web.json_body())
        event.undo(asked.request, asked.action)
        return state(snapshot.director_view)

    @app.post("/api/roster")
    def roster() -> tuple[Response, int]:
        """Read a list and show it; registering its players is an action of its own."""
        data, name = request.get_data(), tidy_text(request.args.get("name", "the list"))[:80]
        chosen = {
            role: parse_count(column, 0, MAX_COLUMNS - 1)
            for role in ROLES
            if (column := request.args.get(f"{role}_column"))
        }
        with event.current() as director:
            found = preview_roster(
                data,
                name,
                director.desk,
                sheet=request.args.get("sheet"),
                columns=chosen if "name_column" in request.args else None,
                alphabet=request.args.get("alphabet", ""),
            )
        return jsonify(asdict(found)), 400 if found.error else 200

    @app.get("/api/ledger.csv")
    def ledger() -> Response:
        with event.current() as director:
            return web.attachment(exports.ledger_csv(director), "ledger.csv", _CSV)

    @app.get("/api/results.csv")
    def results() -> Response:
        with event.current() as director:
            return web.attachment(exports.results_csv(director), "results.csv", _CSV)

    @app.get("/api/log.csv")
    def log() -> Response:
        with event.current():
            return web.attachment(exports.log_csv(event.log), "log.csv", _CSV)


def _alphabetical(name: str) -> str:
    """A key under which É files with E."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
