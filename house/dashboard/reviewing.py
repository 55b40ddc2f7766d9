"""The API's routes that review a player's result, a table's result and a reserve."""

from collections.abc import Callable
from typing import Annotated

from flask import Blueprint
from pydantic import AfterValidator, Field, PlainValidator

from house.analysis.review.player import review_player
from house.analysis.review.reserve import review_reserve
from house.analysis.review.table import review_table
from house.analysis.solver.work import Work
from house.dashboard.bodies import GameBody
from house.dashboard.jobs import Json
from house.dashboard.workshop import JobAnswer, Workshop
from house.errors import MalformedError, show
from house.game.strategy.files import Strategy
from house.present.json_form import blocks_json
from house.present.review import Review, review_blocks


def _typed(value: object) -> str | float | None:
    if value is None or isinstance(value, str | int | float):
        return value
    raise MalformedError(f"{show(value)} should be a number")


Typed = Annotated[str | float | None, PlainValidator(_typed)]
"""A figure as it was typed. The review itself reads it."""


def _needed(label: str) -> AfterValidator:
    """A blank field is named as the page names it."""

    def check(value: object) -> object:
        if value is None:
            raise MalformedError(f"fill in “{label}”")
        return value

    return AfterValidator(check)


class _PlayedBody(GameBody):
    ante: Annotated[Typed, _needed("Average ante")] = Field(None, validate_default=True)
    rounds: Typed = None
    hours: Typed = None
    rounds_per_hour: Typed = None
    side_bets: dict[str, Typed] | None = None
    meters: dict[str, Typed] | None = None
    strategy: Strategy | None = None
    confidence: Typed = None


class _PlayerBody(_PlayedBody):
    won: Typed = None
    sees: tuple[str, ...] = ()


class _TableBody(_PlayedBody):
    seats: Annotated[Typed, _needed("Average seats")] = Field(None, validate_default=True)
    drop: Typed = None
    win: Typed = None


class _ReserveBody(GameBody):
    side_bet: dict[str, Typed] | None = None
    bets: Typed = None
    seats: Typed = None
    confidence: Typed = None


def add_review_routes(api: Blueprint, shop: Workshop) -> None:
    def start(review: Callable[..., Review], body: GameBody) -> JobAnswer:
        asked = {name: value for name, value in body if value is not None}

        def task(work: Work) -> Json:
            found = work.run(review, **asked)
            return found.to_dict() | {"display": blocks_json(review_blocks(found))}

        return shop.queue(task)

    @api.post("/review/player")
    def of_a_player() -> JobAnswer:
        return start(review_player, _PlayerBody.read())

    @api.post("/review/table")
    def of_a_table() -> JobAnswer:
        return start(review_table, _TableBody.read())

    @api.post("/review/reserve")
    def of_a_reserve() -> JobAnswer:
        return start(review_reserve, _ReserveBody.read())
