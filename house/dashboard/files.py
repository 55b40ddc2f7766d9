"""The API's routes that take or give a file: game files, paytables and reports."""

import base64
import re
import unicodedata

from flask import Blueprint, Response, request

from house.analysis.work import Work
from house.dashboard.bodies import GameBody, PreviewBody, ReportBody
from house.dashboard.jobs import Json
from house.dashboard.workshop import JobAnswer, Workshop
from house.design.importing import preview_paytable, read_paytable
from house.errors import MalformedError
from house.game import Game, game_to_dict, game_to_toml, parse_game
from house.report import render_report, study_game
from house.web import attachment


def add_file_routes(api: Blueprint, shop: Workshop) -> None:
    @api.post("/report")
    def download_report() -> Response:
        body = ReportBody.read()
        analysis, terms = shop.exact(body.game), body.terms
        with shop.chore():
            report = render_report(analysis, body.format, terms=terms)
        return attachment(
            report, _file_name(body.game, f"-report.{body.format}"), body.format.media_type
        )

    @api.post("/report/full")
    def make_full_report() -> JobAnswer:
        body = ReportBody.read()
        analysis, terms = shop.exact(body.game), body.terms

        def task(work: Work) -> Json:
            studies = work.run(study_game, analysis, terms)
            report = render_report(analysis, body.format, terms=terms, studies=studies)
            return {
                "name": _file_name(body.game, f"-report.{body.format}"),
                "media_type": body.format.media_type,
                "content": base64.b64encode(report).decode(),
            }

        return shop.queue(task)

    @api.post("/export/game")
    def export_game() -> Response:
        game = GameBody.read().game
        return attachment(
            game_to_toml(game).encode(), _file_name(game, ".toml"), "application/toml"
        )

    @api.post("/import/game")
    def import_game() -> Json:
        game = parse_game(request.get_data(), _upload_name("game.toml"))
        return {"game": game_to_dict(game), "warnings": game.warnings}

    @api.post("/import/paytable")
    def import_pays() -> Json:
        data, column = request.get_data(), request.args.get("column") or None
        with shop.chore():
            table = read_paytable(data, _upload_name("the sheet"), column=column)
        return {"pays": {line.key: str(pay).replace("/", ":") for line, pay in table}}

    @api.post("/import/preview")
    def preview_import() -> Json:
        if (file := request.files.get("file")) is None:
            raise MalformedError("send a form with the sheet as `file`, and JSON as `request`")
        body, source = PreviewBody.read(part="request"), (file.filename or "the sheet")[:200]
        with shop.chore():
            return preview_paytable(data=file.read(), source=source, **dict(body)).to_dict()


def _upload_name(default: str) -> str:
    return request.args.get("name", "")[:200] or default


def _file_name(game: Game, ending: str) -> str:
    """After the game's name, and safe in a header and on any file system."""
    plain = unicodedata.normalize("NFKD", game.name).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", plain.lower().replace("'", ""))
    return ("-".join(words)[:60] or "game") + ending
