"""The API's routes that take or give a file: game files, paytables and reports."""

import base64
import re
import unicodedata

from flask import Blueprint, Response, request

from house.analysis.solver.work import Work
from house.dashboard.bodies import FullReportBody, GameBody, PieceBody, PreviewBody, ReportBody
from house.dashboard.jobs import Json
from house.dashboard.workshop import JobAnswer, Workshop
from house.design.importing import preview_paytable, read_paytable
from house.errors import MalformedError
from house.game import game_to_dict, game_to_toml, parse_game
from house.report import ReportFormat, render_felt, render_rack_card, render_report, study_game
from house.report.sections.felt import cloth
from house.text.toml import FieldError
from house.web import attachment


def add_file_routes(api: Blueprint, shop: Workshop) -> None:
    @api.post("/report")
    def download_report() -> Response:
        body = ReportBody.read()
        terms, analysis = body.terms, shop.exact(body.game)
        with shop.chore():
            report = render_report(analysis, body.format, terms=terms, record=body.record)
        return attachment(report, _report_name(body), body.format.media_type)

    @api.post("/report/full")
    def make_full_report() -> JobAnswer:
        body = FullReportBody.read()
        terms, analysis = body.terms, shop.exact(body.game)

        def task(work: Work) -> Json:
            asked = {"strategy": body.strategy, "protection": body.protection, "since": body.since}
            studies = work.run(study_game, analysis, terms, **asked)
            report = render_report(
                analysis, body.format, terms=terms, studies=studies, record=body.record
            )
            return file_result(report, _report_name(body), body.format)

        return shop.queue(task)

    @api.post("/report/rack-card")
    def make_rack_card() -> JobAnswer:
        body = PieceBody.read()
        analysis = shop.exact(body.game)

        def task(work: Work) -> Json:
            card = work.run(study_game, analysis, strategy=body.strategy, casual=False).card
            printed = render_rack_card(analysis, card, theme=body.theme, record=body.record)
            return file_result(printed, file_name(body.game.name, "-card.pdf"), ReportFormat.PDF)

        return shop.queue(task)

    @api.post("/report/felt")
    def make_felt() -> JobAnswer:
        body = PieceBody.read()
        with shop.chore():
            printed = render_felt(body.game, theme=body.theme, record=body.record)
        felt = file_result(printed, file_name(body.game.name, "-felt.pdf"), ReportFormat.PDF)
        return shop.finished(felt | {"left_off": cloth(body.game).left_off})

    @api.post("/export/game")
    def export_game() -> Response:
        game = GameBody.read().game
        return attachment(
            game_to_toml(game).encode(), file_name(game.name, ".toml"), "application/toml"
        )

    @api.post("/import/game")
    def import_game() -> Json:
        game = parse_game(request.get_data(), upload_name("game.toml"))
        return {"game": game_to_dict(game), "warnings": game.warnings}

    @api.post("/import/paytable")
    def import_pays() -> Json:
        data, column = request.get_data(), request.args.get("column") or None
        with shop.chore():
            table = read_paytable(data, upload_name("the sheet"), column=column)
        return {"pays": {line.key: str(pay).replace("/", ":") for line, pay in table}}

    @api.post("/import/preview")
    def preview_import() -> Json:
        if (file := request.files.get("file")) is None:
            raise MalformedError("send a form with the sheet as `file`, and JSON as `request`")
        body, source = PreviewBody.read(part="request"), (file.filename or "the sheet")[:200]
        with shop.chore():
            try:
                return preview_paytable(data=file.read(), source=source, **dict(body)).to_dict()
            except FieldError:  # the game's own faults
                GameBody.from_dict({"game": body.game})  # raises them under `game`
                raise


def upload_name(default: str) -> str:
    return request.args.get("name", "")[:200] or default


def file_result(content: bytes, name: str, kind: ReportFormat) -> Json:
    """A file as a job's result."""
    packed = base64.b64encode(content).decode()
    return {"name": name, "media_type": kind.media_type, "content": packed}


def _report_name(body: ReportBody) -> str:
    return file_name(body.game.name, f"-report.{body.format}")


def file_name(title: str, ending: str) -> str:
    """Safe in a header and on any file system."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", plain.lower().replace("'", ""))
    return ("-".join(words)[:60] or "game") + ending
