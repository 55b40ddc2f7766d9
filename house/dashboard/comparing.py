"""The API's routes that compare: revisions, games side by side, and the sell sheet."""

from flask import Blueprint

from house.analysis import Analysis
from house.analysis.comparison import Comparison, compare, require_common_ground
from house.analysis.solver.work import Work
from house.dashboard.bodies import ChangesBody, CompareBody, SheetBody
from house.dashboard.files import file_name, file_result
from house.dashboard.jobs import Json
from house.dashboard.workshop import JobAnswer, Workshop
from house.present.blocks import cell_text
from house.present.comparison import (
    HEADINGS,
    SIDE_BY_SIDE_NOTE,
    comparison_blocks,
    headline_cells,
)
from house.present.json_form import blocks_json
from house.report import ReportFormat, TableTerms, render_sell_sheet
from house.report.printed import sheet_games


def add_comparing_routes(api: Blueprint, shop: Workshop) -> None:
    @api.post("/compare")
    def compare_games() -> JobAnswer:
        body = CompareBody.read()
        games = body.game, *body.rivals
        return shop.queue(lambda work: _shown(work.run(compare, *games, changes=False)))

    @api.post("/compare/changes")
    def list_changes() -> JobAnswer:
        body = ChangesBody.read()
        games = body.since, body.game
        require_common_ground(*games)
        return shop.queue(lambda work: _shown(work.run(compare, *games, changes=True)))

    @api.post("/compare/sheet")
    def make_sell_sheet() -> JobAnswer:
        body = SheetBody.read()
        games = sheet_games([body.game, *body.rivals], body.paper, changes=False)
        terms = TableTerms(rounds_per_hour=body.rounds_per_hour, ante=body.ante)

        def task(work: Work) -> Json:
            comparison = work.run(compare, games, changes=False)
            sheet = render_sell_sheet(comparison, terms=terms, theme=body.theme, paper=body.paper)
            return file_result(sheet, file_name(body.game.name, "-sheet.pdf"), ReportFormat.PDF)

        return shop.queue(task)


def comparison_row(analysis: Analysis) -> Json:
    """One game's part of the side-by-side table, which the page fills as the games are solved."""
    cells = list(map(cell_text, headline_cells(analysis)))
    return {"headings": HEADINGS, "cells": cells, "note": SIDE_BY_SIDE_NOTE}


def _shown(comparison: Comparison) -> Json:
    return comparison.to_dict() | {"display": blocks_json(comparison_blocks(comparison))}
