"""The API's routes for strategies: pricing one, making a card, and casual play."""

from flask import Blueprint, Response, request

from house.analysis.pricing import PricedStrategy, price_strategy
from house.analysis.solver.work import Work
from house.dashboard.bodies import CardBody, GameBody, PlayBody, RiskBody, StrategyBody
from house.dashboard.display import figures_json
from house.dashboard.files import file_name, file_result, upload_name
from house.dashboard.jobs import Json
from house.dashboard.workshop import JobAnswer, Workshop
from house.design.rack_cards import make_card
from house.game.strategy.conditions import vocabulary
from house.game.strategy.files import parse_strategy, strategy_to_toml
from house.game.strategy.shipped import casual_models, shipped_card
from house.present.earnings import win_and_hold_table
from house.present.figures import Figure, percent
from house.present.json_form import blocks_json
from house.present.strategy import mistake_table, priced_verdict
from house.report import ReportFormat, render_rack_card
from house.web import attachment


def add_strategy_routes(api: Blueprint, shop: Workshop) -> None:
    @api.post("/strategies")
    def list_strategies() -> Json:
        game = GameBody.read().game
        ready = {"card": shipped_card(game), **casual_models(game)}
        return {
            "strategies": [
                {"id": name, "strategy": one.to_dict()} for name, one in ready.items() if one
            ],
            "conditions": [
                {"example": text, "meaning": meaning} for text, meaning in vocabulary(game)
            ],
        }

    @api.post("/strategy/check")
    def check_strategy() -> Json:
        return {"strategy": PlayBody.read().strategy.to_dict()}

    @api.post("/strategy")
    def price_one() -> JobAnswer:
        body = PlayBody.read()
        return shop.queue(lambda work: _shown(work.run(price_strategy, body.game, body.strategy)))

    @api.post("/strategy/card")
    def find_card() -> JobAnswer:
        body = CardBody.read()
        return shop.queue(lambda work: work.run(make_card, body.game, body.lines).to_dict())

    @api.post("/strategy/print")
    def print_card() -> JobAnswer:
        body = PlayBody.read()
        analysis = shop.exact(body.game)

        def task(work: Work) -> Json:
            card = render_rack_card(
                analysis, work.run(price_strategy, body.game, body.strategy), "pdf"
            )
            return file_result(card, file_name(body.game.name, "-card.pdf"), ReportFormat.PDF)

        return shop.queue(task)

    @api.post("/casual")
    def price_casual_play() -> JobAnswer:
        body = RiskBody.read()
        analysis, models = shop.exact(body.game), casual_models(body.game)

        def task(work: Work) -> Json:
            priced = [
                part.run(price_strategy, body.game, model)
                for model, part in work.split(models.values())
            ]
            table = win_and_hold_table(analysis, priced, body.ante, body.rounds_per_hour)
            habits = [f"{model.name}. {model.description}" for model in models.values()]
            return {
                "models": {name: one.to_dict() for name, one in zip(models, priced, strict=True)},
                "display": blocks_json([table, *habits]),
            }

        return shop.queue(task)

    @api.post("/export/strategy")
    def export_strategy() -> Response:
        strategy = StrategyBody.read().strategy
        text = strategy_to_toml(strategy).encode()
        return attachment(text, file_name(strategy.name, ".toml"), "application/toml")

    @api.post("/import/strategy")
    def import_strategy() -> Json:
        strategy = parse_strategy(request.get_data(), upload_name("strategy.toml"))
        return {"strategy": strategy.to_dict()}


def _shown(priced: PricedStrategy) -> Json:
    """A strategy that leaves a decision to best play has only bounds, and its `caveat` says so."""
    least = "≥ " if priced.unruled else ""
    figures = [
        Figure("Cost against best play", least + percent(priced.cost), "of the ante"),
        Figure("House edge", least + percent(-priced.expected_return), "against this strategy"),
    ]
    display = {
        "figures": figures_json(figures),
        "caveat": priced_verdict(priced).splitlines()[-1] if least else None,
        "blocks": blocks_json([mistake_table(priced)] if priced.cost else []),
    }
    return priced.to_dict() | {"display": display}
