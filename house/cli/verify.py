from typing import TYPE_CHECKING

import typer

from house.cli._common import (
    JsonOption,
    Panel,
    ThreadsOption,
    print_json,
    progress_bar,
)

if TYPE_CHECKING:
    from house.evaluator.verification import Findings, SizeCheck, Verification

PANEL = Panel.EVALUATOR


def command(threads: ThreadsOption = None, as_json: JsonOption = False) -> None:
    """Prove the evaluator on this machine, over every hand of up to 7 cards in each ranking.

    It takes a few seconds, and exits 1 if any check fails.

    Example: double-holdem verify
    """
    from house.evaluator.verification import verify

    with progress_bar("Verifying") as progress:
        result = verify(threads=threads, progress=progress)
    if as_json:
        print_json(_as_json(result))
    else:
        _show(result)
    if not result.passed:
        raise typer.Exit(1)


def _findings_as_json(findings: "Findings") -> dict[str, object]:
    return {
        "hands": str(sum(findings.counts.values())),
        "categories": {str(name): str(count) for name, count in findings.categories.items()},
        "distinct_values": len(findings.counts),
        "checksum": f"{findings.checksum:016x}",
    }


def _size_as_json(size: "SizeCheck") -> dict[str, object]:
    return {
        "cards": size.cards,
        "passed": size.passed,
        "found": _findings_as_json(size.found),
        "expected": _findings_as_json(size.expected),
        "disagreements": str(size.disagreements),
    }


def _as_json(result: "Verification") -> dict[str, object]:
    return {
        "passed": result.passed,
        "batch_path": result.batch_path,
        "paths": list(result.paths),
        "sizes": list(map(_size_as_json, result.sizes)),
        "rankings": [
            {
                "ranking": one.ranking,
                "passed": one.passed,
                "counts": _size_as_json(one.counts),
                "hands": str(one.hands),
                "disagreements": str(one.disagreements),
            }
            for one in result.rankings
        ],
        "v_hands": str(result.v_hands),
        "v_disagreements": str(result.v_disagreements),
    }


def _figures(findings: "Findings") -> dict[str, str]:
    return {str(name): f"{count:,}" for name, count in reversed(findings.categories.items())} | {
        "all hands": f"{sum(findings.counts.values()):,}",
        "distinct values": f"{len(findings.counts):,}",
        "checksum": f"{findings.checksum:016x}",
    }


def _cells(size: "SizeCheck") -> dict[str, str]:
    expected = _figures(size.expected)
    return {
        name: found if found == expected[name] else f"{found}, not {expected[name]}"
        for name, found in _figures(size.found).items()
    }


def _show(result: "Verification") -> None:
    from house.present.blocks import Listing, Table
    from house.present.terminal import show

    def table(columns: dict[str, "SizeCheck"]) -> Table:
        cells = [_cells(size) for size in columns.values()]
        rows = [[name, *(column[name] for column in cells)] for name in cells[0]]
        return Table("", ["", *columns], [row for row in rows if set(row[1:]) != {"0"}])

    short = {f"{one.ranking} ranking": one.counts for one in result.rankings}
    sizes = [*result.sizes, *short.values()]
    differing = sum(size.disagreements for size in result.sizes)
    checks = {
        "Each category and each value occurs as often as the rules say": all(
            (size.found.categories, size.found.counts)
            == (size.expected.categories, size.expected.counts)
            for size in sizes
        ),
        "The checksums are those that the rules give": all(
            size.found.checksum == size.expected.checksum for size in sizes
        ),
        f"Single hands and the batch paths differ on {differing:,} hands": not differing,
        f"They differ on {result.v_disagreements:,} of {result.v_hands:,} random V hands": (
            not result.v_disagreements
        ),
    }
    for one in result.rankings:
        wrong = f"{one.disagreements:,} of {one.hands:,} hands"
        checks[f"The {one.ranking} ranking breaks its rules on {wrong}"] = not one.disagreements
    verdicts = [f"{'ok' if holds else 'FAILED':8}{claim}" for claim, holds in checks.items()]
    show(
        table({f"{size.cards} cards": size for size in result.sizes}),
        table(short),
        Listing(verdicts),
        f"Batch paths checked: {', '.join(result.paths)}. In use: {result.batch_path}.\n"
        f"The evaluator {'passed' if result.passed else 'FAILED'}.",
    )
