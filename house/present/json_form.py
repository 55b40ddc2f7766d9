"""Blocks as JSON, for a page to draw. All text in it is plain text, never markup."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from house.present.blocks import Abreast, Block, Callout, Heading, Listing, Steps, Table
from house.present.drawing import WIDTH, Drawing


def blocks_json(blocks: Iterable[Block]) -> list[dict[str, Any]]:
    return list(map(block_json, blocks))


def block_json(block: Block) -> dict[str, Any]:
    """Its `kind` is text, heading, callout, steps, table, listing, drawing or panels."""
    match block:
        case str():
            return {"kind": "text", "text": block}
        case Heading():
            return {"kind": "heading", "text": block.title}
        case Callout():
            return {"kind": "callout", "text": block.text}
        case Steps():
            return {
                "kind": "steps",
                "title": block.title,
                "lead": block.lead,
                "items": list(block.items),
                "numbered": block.numbered,
            }
        case Table():
            return {
                "kind": "table",
                "title": block.title,
                "headings": list(block.headings),
                "rows": block.texts,
                "text_columns": list(block.text_columns),
                "total": block.total,
                "note": block.note,
            }
        case Listing():
            return {"kind": "listing", "lines": block.lines}
        case Drawing():
            return {
                "kind": "drawing",
                "label": block.label,
                "width": WIDTH,
                "height": block.height,
                "marks": [{"kind": type(mark).__name__} | asdict(mark) for mark in block.marks],
            }
        case Abreast():
            panels = list(map(blocks_json, block.panels))
            return {"kind": "panels", "panels": panels, "banners": list(block.banners)}
