"""The math report: one document, written as a printable page, a workbook or CSV."""

from enum import StrEnum

from house.analysis.results import Analysis
from house.errors import IllegalError
from house.report.contents import build_report
from house.report.flat import write_flat
from house.report.page import write_page
from house.report.workbook import write_workbook

__all__ = ["ReportFormat", "render_report"]


class ReportFormat(StrEnum):
    """Each value is also the file's extension."""

    HTML = "html"
    XLSX = "xlsx"
    CSV = "csv"

    @property
    def media_type(self) -> str:
        if self is ReportFormat.XLSX:
            return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
        return f"text/{self}"


def render_report(analysis: Analysis, file_format: ReportFormat | str = ReportFormat.HTML) -> bytes:
    if analysis.strategy_held:
        raise IllegalError("a report needs exact figures, and these are bounds; solve the game")
    match ReportFormat(file_format):
        case ReportFormat.HTML:
            return write_page(build_report(analysis, every_hand=False))
        case ReportFormat.XLSX:
            return write_workbook(build_report(analysis, every_hand=True))
        case ReportFormat.CSV:
            return write_flat(build_report(analysis, every_hand=True))
