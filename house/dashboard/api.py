"""The JSON API. docs/api.md describes it."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response, abort, jsonify, request

from house.analysis import Analysis, advise
from house.analysis.work import Progress
from house.cards import parse_cards
from house.dashboard.bodies import AdviseBody, GameBody, ReportBody, RiskBody, TuneBody
from house.dashboard.display import display
from house.dashboard.jobs import Jobs, Json
from house.dashboard.outlook import outlook
from house.dashboard.published import PUBLISHED
from house.dashboard.solved import SolvedGames
from house.dashboard.vocabulary import editor_vocabulary
from house.design.importing import read_paytable
from house.design.pay_costs import unit_costs
from house.design.tuning import Tuner
from house.errors import MalformedError
from house.game import Game, game_to_dict, game_to_toml, load_preset, parse_game, preset_names
from house.report import render_report
from house.text.toml import FieldError, show
from house.web import attachment

MAX_WAIT = 300
MAX_CHORES = 2
CHORE_PATIENCE = 3


def create_api(jobs: Jobs, threads: int | None) -> Blueprint:
    api = Blueprint("api", __name__, url_prefix="/api")
    solved = SolvedGames(threads)
    # Pricing is pure Python. Taking turns is faster than twenty threads trading the interpreter.
    pricing = threading.Lock()
    chores = threading.Semaphore(MAX_CHORES)

    @contextmanager
    def chore() -> Iterator[None]:
        """Work too short for the queue, but too large for every thread to do at once."""
        if not chores.acquire(timeout=CHORE_PATIENCE):
            abort(429, "The dashboard is busy. Try again shortly.")
        try:
            yield
        finally:
            chores.release()

    def priced(game: Game) -> Analysis:
        return solved.price(game) or abort(409, "Solve this game first.")

    def report_on(job_id: str, wait: float) -> tuple[Json, int]:
        told = jobs.describe(job_id, wait)
        return told, 202 if told["state"] in ("queued", "running") else 200

    @api.errorhandler(FieldError)
    def explain_field(error: FieldError) -> tuple[Response, int]:
        # Browsers log every 400 as an error, and a half-typed value is none.
        status = 200 if "typing" in request.args else 400
        faults = [{"field": fault.key, "problem": fault.problem} for fault in error.under()]
        return jsonify(error=str(error), **faults[0], faults=faults), status

    @api.get("/schema")
    def describe_keys() -> Json:
        return editor_vocabulary()

    @api.get("/presets")
    def list_presets() -> Json:
        games = {name: load_preset(name) for name in preset_names()}
        return {
            "presets": [
                {"id": name, "name": game.name, "game": game_to_dict(game)}
                for name, game in games.items()
            ]
        }

    @api.get("/published")
    def list_published() -> Json:
        return {"games": PUBLISHED}

    @api.post("/price")
    def price() -> Json:
        game = GameBody.read().game
        with pricing:
            return _answer(game, solved.price(game))

    @api.post("/solve")
    def solve() -> tuple[Json, int]:
        game, wait = GameBody.read().game, _wait()
        if known := solved.exact(game):
            return report_on(jobs.record(_answer(game, known)), 0)
        job = jobs.submit(lambda progress: _answer(game, solved.solve(game, progress)))
        return report_on(job, wait)

    @api.post("/tune")
    def tune() -> tuple[Json, int]:
        body, wait = TuneBody.read(), _wait()
        tuner = Tuner(**dict(body))
        job = jobs.submit(lambda progress: tuner.run(threads=threads, progress=progress).to_dict())
        return report_on(job, wait)

    @api.post("/advise")
    def give_advice() -> tuple[Json, int]:
        body, wait = AdviseBody.read(), _wait()

        def task(progress: Progress | None = None) -> Json:
            return advise(**dict(body), threads=threads, progress=progress).to_dict()

        if not parse_cards(body.board):  # before the flop, every board has to be solved
            return report_on(jobs.submit(task), wait)
        with chore():
            return report_on(jobs.record(task()), 0)

    @api.get("/jobs/<job_id>")
    def follow_job(job_id: str) -> tuple[Json, int]:
        return report_on(job_id, _wait())

    @api.delete("/jobs/<job_id>")
    def cancel_job(job_id: str) -> tuple[Json, int]:
        jobs.find(job_id).cancel()
        return report_on(job_id, 0)

    @api.post("/costs")
    def list_costs() -> Json:
        game = GameBody.read().game
        with pricing:
            return {"costs": [cost.to_dict() for cost in unit_costs(priced(game))]}

    @api.post("/risk")
    def show_risk() -> Json:
        body = RiskBody.read()
        with chore():
            return outlook(priced(body.game), body.ante, body.rounds_per_hour)

    @api.post("/report")
    def download_report() -> Response:
        body = ReportBody.read()
        analysis = solved.exact(body.game) or abort(409, "Solve this game first.")
        with chore():
            report = render_report(analysis, body.format)
        return attachment(
            report, f"{_slug(body.game)}-report.{body.format}", body.format.media_type
        )

    @api.post("/export/game")
    def export_game() -> Response:
        game = GameBody.read().game
        return attachment(game_to_toml(game).encode(), f"{_slug(game)}.toml", "application/toml")

    @api.post("/import/game")
    def import_game() -> Json:
        game = parse_game(request.get_data(), _upload_name("game.toml"))
        return {"game": game_to_dict(game), "warnings": game.warnings}

    @api.post("/import/paytable")
    def import_paytable() -> Json:
        data, column = request.get_data(), request.args.get("column") or None
        with chore():
            table = read_paytable(data, _upload_name("the sheet"), column=column)
        return {"pays": {line.key: str(pay).replace("/", ":") for line, pay in table}}

    return api


def _answer(game: Game, analysis: Analysis | None) -> Json:
    status = "unsolved" if analysis is None else "bound" if analysis.strategy_held else "exact"
    return {
        "status": status,
        "game": game_to_dict(game),
        "warnings": game.warnings,
        "analysis": analysis and analysis.to_dict(),
        "display": display(game, analysis),
    }


def _wait() -> float:
    typed = request.args.get("wait", "0")
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", typed) or float(typed) > MAX_WAIT:
        raise MalformedError(f"wait: {show(typed)} should be 0 to {MAX_WAIT} seconds")
    return float(typed)


def _upload_name(default: str) -> str:
    return request.args.get("name", "")[:200] or default


def _slug(game: Game) -> str:
    """The game's name, safe in a header and on any file system."""
    plain = unicodedata.normalize("NFKD", game.name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower().replace("'", "")))[:60] or "game"
