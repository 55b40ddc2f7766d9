"""The API's routes that look further into one game: tuning, advice, risk and caps."""

from flask import Blueprint

from house.analysis import advise
from house.analysis.caps import analyze_cap, read_cap
from house.analysis.earnings import Earnings
from house.analysis.solver.work import Work
from house.cards import parse_cards
from house.dashboard.bodies import AdviseBody, CapBody, OptionsBody, RiskBody, TargetsBody, TuneBody
from house.dashboard.jobs import Json
from house.dashboard.outlook import outlook
from house.dashboard.workshop import JobAnswer, Workshop
from house.design.tuning import Tuner, tune_options
from house.present.caps import cap_table
from house.present.earnings import currency
from house.present.json_form import blocks_json


def add_study_routes(api: Blueprint, shop: Workshop) -> None:
    @api.post("/tune")
    def tune() -> JobAnswer:
        tuner = Tuner(**dict(TuneBody.read()))
        return shop.queue(lambda work: work.run(tuner.run).to_dict())

    @api.post("/tune/targets")
    def read_targets() -> Json:
        return {"targets": [f"{float(100 * edge):.10g}%" for edge in TargetsBody.read().target]}

    @api.post("/tune/options")
    def tune_several() -> JobAnswer:
        body = OptionsBody.read()
        return shop.queue(lambda work: work.run(tune_options, **dict(body)).to_dict())

    @api.post("/advise")
    def give_advice() -> JobAnswer:
        body = AdviseBody.read()

        def task(work: Work) -> Json:
            return advise(**dict(body), threads=work.threads, progress=work.progress).to_dict()

        if not parse_cards(body.board):  # with no board card yet, every board has to be solved
            return shop.queue(task)
        with shop.chore():
            return shop.finished(task(Work.of(shop.threads)))

    @api.post("/risk")
    def show_risk() -> Json:
        body = RiskBody.read()
        with shop.chore():
            return outlook(Earnings(shop.priced(body.game), body.ante, body.rounds_per_hour))

    @api.post("/cap")
    def study_cap() -> JobAnswer:
        body = CapBody.read()
        analysis, asked = shop.exact(body.game), read_cap(body.max_payout, body.antes)

        def task(work: Work) -> Json:
            cap = work.run(analyze_cap, analysis, *asked)
            return cap.to_dict() | {"display": blocks_json([cap_table(cap, currency(body.game))])}

        return shop.queue(task)
