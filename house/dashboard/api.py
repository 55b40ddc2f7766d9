"""The JSON API, which docs/api.md describes, and its routes that price and solve a game."""

from flask import Blueprint, Response, jsonify, request

from house.analysis import Analysis
from house.analysis.rivals import RIVAL_PRESETS
from house.dashboard.bodies import GameBody, HandBody
from house.dashboard.comparing import add_comparing_routes
from house.dashboard.display import display
from house.dashboard.files import add_file_routes
from house.dashboard.jobs import Jobs, Json
from house.dashboard.protecting import add_protection_routes
from house.dashboard.reviewing import add_review_routes
from house.dashboard.searching import add_search_routes
from house.dashboard.strategies import add_strategy_routes
from house.dashboard.studies import add_study_routes
from house.dashboard.vocabulary import describe_hand, editor_vocabulary
from house.dashboard.workshop import JobAnswer, Workshop
from house.design.pay_costs import unit_costs
from house.game import Game, game_to_dict, load_preset, preset_names
from house.text.toml import FieldError


def create_api(jobs: Jobs, threads: int | None) -> Blueprint:
    api, shop = Blueprint("api", __name__, url_prefix="/api"), Workshop(jobs, threads)
    for add_routes in (
        add_study_routes,
        add_strategy_routes,
        add_protection_routes,
        add_search_routes,
        add_review_routes,
        add_file_routes,
        add_comparing_routes,
    ):
        add_routes(api, shop)

    @api.errorhandler(FieldError)
    def explain_field(error: FieldError) -> tuple[Response, int]:
        # Browsers log every 400 as an error, and a half-typed value is none.
        status = 200 if "typing" in request.args else 400
        faults = [{"field": fault.key, "problem": fault.problem} for fault in error.under()]
        return jsonify(error=str(error), **faults[0], faults=faults), status

    @api.get("/schema")
    def describe_keys() -> Json:
        return editor_vocabulary()

    @api.post("/hand")
    def read_hand() -> Json:
        body = HandBody.read()
        return describe_hand(body.hand, body.ranking)

    @api.get("/presets")
    def list_presets() -> Json:
        games = {name: load_preset(name) for name in preset_names()}
        return {
            "presets": [
                {
                    "id": name,
                    "name": game.name,
                    "game": game_to_dict(game),
                    "rival": name in RIVAL_PRESETS,
                }
                for name, game in games.items()
            ]
        }

    @api.get("/published")
    def list_published() -> Json:
        return {"games": []}  # every rival is computed

    @api.post("/price")
    def price() -> Json:
        game = GameBody.read().game
        with shop.pricing:
            return _price(game, shop.solved.price(game))

    @api.post("/solve")
    def solve() -> JobAnswer:
        game = GameBody.read().game
        if known := shop.solved.exact(game):
            return shop.finished(_price(game, known))
        return shop.queue(lambda work: _price(game, shop.solved.solve(game, work)))

    @api.post("/costs")
    def list_costs() -> Json:
        game = GameBody.read().game
        with shop.pricing:
            return {"costs": [cost.to_dict() for cost in unit_costs(shop.priced(game))]}

    @api.get("/jobs/<job_id>")
    def follow_job(job_id: str) -> JobAnswer:
        return shop.answer(job_id)

    @api.delete("/jobs/<job_id>")
    def cancel_job(job_id: str) -> JobAnswer:
        jobs.find(job_id).cancel()
        return shop.answer(job_id, 0)

    return api


def _price(game: Game, analysis: Analysis | None) -> Json:
    status = "unsolved"
    if analysis:
        status = "bound" if analysis.strategy_held else "exact"
    return {
        "status": status,
        "game": game_to_dict(game),
        "warnings": (analysis or game).warnings,
        "analysis": analysis.to_dict() if analysis else None,
        "display": display(game, analysis),
    }
