"""The API's routes for game protection."""

from flask import Blueprint

from house.analysis.protection.leaks import double_leaks, leak_name, single_leaks
from house.analysis.protection.study import estimate, protect
from house.analysis.solver.plan import in_order
from house.analysis.solver.work import Work
from house.dashboard.bodies import GameBody, ProtectBody
from house.dashboard.jobs import Json
from house.dashboard.workshop import JobAnswer, Workshop
from house.present.json_form import blocks_json
from house.present.protection import protection_blocks


def add_protection_routes(api: Blueprint, shop: Workshop) -> None:
    @api.post("/protection/leaks")
    def list_leaks() -> Json:
        game = GameBody.read().game
        singles = single_leaks(game)
        return {
            "leaks": [
                {
                    "sees": ",".join(in_order(sees)),
                    "name": leak_name(game, sees),
                    "usual": sees in singles,
                }
                for sees in [*singles, *double_leaks(game)]
            ]
        }

    @api.post("/protection/estimate")
    def estimate_time() -> Json:
        body = ProtectBody.read()
        with shop.chore():
            return {"seconds": estimate(**dict(body), threads=shop.threads)}

    @api.post("/protection")
    def study() -> JobAnswer:
        body = ProtectBody.read()

        def task(work: Work) -> Json:
            found = work.run(protect, **dict(body))
            return found.to_dict() | {"display": blocks_json(protection_blocks(found))}

        return shop.queue(task)
