import io
import re
import subprocess
from dataclasses import replace
from html import unescape

import openpyxl
import pypdf

from house.analysis import reprice
from house.game.deal import HOLDEM
from house.report import render_report
from tests.design.helpers import casino
from tests.programs import require

NAME = '=HYPERLINK("x") <script>alert(1)</script>'
SIDE_NAME = "=1+1 <img src=x>"


def commission(more=0):
    """A game with a table of every kind. Each pay, seed and contribution grows with `more`."""

    def table(**pays):
        return {hand: pay + more for hand, pay in pays.items()}

    progressive = {
        "name": "Jackpot Bet",
        "cards": "flop",
        "stake": 5,
        "meters": [
            {"name": "Mega", "seed": 10_000 + more, "contribution": f"{15 + more}%"},
            {"name": "Mini", "seed": 500 + more, "contribution": f"{5 + more}%"},
        ],
        "envy": {"royal_flush": f"€{1000 + more}", "straight_flush": f"€{300 + more}"},
        "pays": {
            "royal_flush": "100% of Mega",
            "straight_flush": f"{10 + more}% of Mega",
            "four_of_a_kind": "100% of Mini",
            "full_house": f"€{250 + more}",
            "flush": 40 + more,
            "pair_of_aces": f"€{2 + more}",
        },
    }
    suited = [
        {"hole": "AA", "dealer": "AA", "pays": 500 + more},
        {"hole": "AKs", "pays": 25 + more},
        {"hole": "22+", "pays": 11 + more},
    ]
    pairs = {"A": table(AA=30, pair=12), "B": table(AA=25, JJ=20, pair=9)}
    return casino(
        name="The Commission",
        max_payout=60,
        ante={
            "if_unqualified": "win",
            "options": {"Low": table(royal=50, flush=2, other=1), "High": table(royal=90, other=1)},
        },
        blind={"if_unqualified": "play", "pays": table(flush=1), "pays_on_loss": table(quads=25)},
        raises={
            "if_unqualified": "push",
            "flop": {"bet": [2], "otherwise": "fold"},
            "pays": table(straight_flush=28, other=1),
        },
        side_bets=[
            {"name": "Pairs", "cards": "hole", "options": pairs},
            {"name": "Suited", "cards": "hole", "lines": suited},
            progressive,
        ],
    )


def held(analysis, **changes):
    """Casino Hold'em with other pays, without the wait for a solve."""
    return replace(reprice(analysis, casino(**changes)), strategy_held=False)


def text_of(analysis, **more):
    body = render_report(analysis, "html", **more).decode().partition("<body>")[2]
    return " ".join(unescape(re.sub("<[^>]+>", " ", body)).split())


def foreign_words(game, text):
    """Those that belong to hold'em, or to a dealer, in the text of a game that has neither."""
    words = [] if game.board == HOLDEM else ["flop", "river", "hole"]
    if not game.dealer:
        words.append("qualif")
    return [word for word in words if re.search(rf"\b(pre|un)?{word}", text, re.IGNORECASE)]


def pdf_pages(content):
    return [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(content)).pages]


def labelled(sheet):
    return {row[0]: row[1] for row in reversed(list(sheet.iter_rows(values_only=True)))}


def cells_of(book):
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row]


def inputs_of(book):
    return [c for c in cells_of(book) if c.font.color and c.font.color.rgb == "FF0033CC"]


def recalculate(books, folder):
    """Saved from openpyxl, formulas lose their values, so LibreOffice must find them all."""
    for name, book in books.items():
        book.save(folder / f"{name}.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", "out"]
    command = [require("soffice"), profile, *convert, *(f"{name}.xlsx" for name in books)]
    subprocess.run(command, cwd=folder, check=True, timeout=300)
    return {n: openpyxl.load_workbook(folder / "out" / f"{n}.xlsx", data_only=True) for n in books}
