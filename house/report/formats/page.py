"""The report as one HTML file, with no script and nothing to fetch."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from house.present.blocks import Document
from house.present.drawing import WIDTH


def write_page(report: Document) -> bytes:
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: round(value, 2) if isinstance(value, float) else value,
    )
    templates.filters["kind"] = lambda block: type(block).__name__
    templates.filters["css_text"] = _css_text
    page = templates.get_template("page.html").render(report=report, width=WIDTH)
    return page.encode(errors="replace")


def _css_text(text: str) -> str:
    """For a string in a style sheet, where a quote or a tag in users' text would end it."""
    return re.sub(r"[^\w .·-]", lambda sign: f"\\{ord(sign[0]):06x} ", text)
