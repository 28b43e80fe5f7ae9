"""Plot Hornsmith's time and accuracy against each peer's, one dot to a task, as an SVG.

plot.py ours.tsv peers.tsv --out peers.svg
"""

import argparse
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path

from results import TIE, Row, accuracies, by_system, pair, read_rows, speedup

NAMES = {"popper": "Popper", "aleph": "Aleph", "foil6": "FOIL 6"}
SIDE = 210  # of a panel's square
LEFT, TOP, ACROSS, DOWN = 72, 50, 296, 312  # the first square's corner, and the steps to the next
STYLE = """
svg { font: 11px system-ui, sans-serif; fill: #59616c }
svg { --page: #fff; --text: #1c222b; --grid: #e6e8eb; --won: #0a6cc0; --lost: #bf5000 }
@media (prefers-color-scheme: dark) {
  svg { fill: #a3abb5; --page: #14171c; --text: #e2e6ec; --grid: #2b3038; --won: #5cb3f5; --lost: #f5a04a }
}
.page { fill: var(--page, #fff) }
.title { fill: var(--text, #1c222b); font-size: 13px; font-weight: 600 }
.grid { stroke: var(--grid, #e6e8eb) }
.even { stroke: #8a929c; stroke-dasharray: 4 3 }
.won { fill: var(--won, #0a6cc0); fill-opacity: 0.65 }
.lost { fill: var(--lost, #bf5000); fill-opacity: 0.8 }
"""


@dataclass
class Scale:
    """Both axes of a panel share it, so that the diagonal is a draw."""

    name: str
    place: Callable[[Row], float]
    """From 0 to 1."""
    ticks: list[tuple[float, str]]
    is_lost: Callable[[Row, Row], bool]
    better_side: str


def time_scale(rows: list[Row]) -> Scale:
    def power(row: Row) -> float:
        return math.log10(max(row.seconds, 1e-3))

    low, high = math.floor(min(map(power, rows))), math.floor(max(map(power, rows))) + 1
    labels = {p: f"{10 ** (p + 3)} ms" if p < -1 else f"{10**p} s" for p in range(low, high + 1)}
    ticks = [((p - low) / (high - low), label) for p, label in labels.items()]
    return Scale(
        "time", lambda row: (power(row) - low) / (high - low), ticks, lambda a, b: a.seconds > b.seconds, "below"
    )


def accuracy_scale(rows: list[Row]) -> Scale:
    tenths = min(5, math.floor(10 * min(row.accuracy for row in rows)))

    def place(accuracy: float) -> float:
        return (10 * accuracy - tenths) / (10 - tenths)

    ticks = [(place(tenth / 10), f"{tenth / 10:.1f}") for tenth in range(tenths, 11)]
    return Scale(
        "accuracy", lambda row: place(row.accuracy), ticks, lambda a, b: a.accuracy < b.accuracy - TIE, "above"
    )


def panel(scale: Scale, title: str, peer: str, pairs: list[tuple[Row, Row]]) -> Iterator[str]:
    yield f'<text class="title" y="-28">{escape(title)}</text>'
    yield f'<text y="-12">{len(pairs)} tasks; better {scale.better_side} the line</text>'
    for share, label in scale.ticks:
        x, y = share * SIDE, (1 - share) * SIDE
        yield f'<path class="grid" d="M{x:.1f} 0V{SIDE}M0 {y:.1f}H{SIDE}"/>'
        yield f'<text x="{x:.1f}" y="{SIDE + 17}" text-anchor="middle">{label}</text>'
        yield f'<text x="-8" y="{y + 4:.1f}" text-anchor="end">{label}</text>'
    yield f'<path class="even" d="M0 {SIDE}L{SIDE} 0"/>'
    yield f'<text x="{SIDE / 2}" y="{SIDE + 35}" text-anchor="middle">{escape(peer)}, {scale.name}</text>'
    yield f'<text transform="rotate(-90)" x="{-SIDE / 2}" y="-55" text-anchor="middle">Hornsmith, {scale.name}</text>'
    for ours, theirs in pairs:
        x, y = scale.place(theirs) * SIDE, (1 - scale.place(ours)) * SIDE
        outcome = "lost" if scale.is_lost(ours, theirs) else "won"
        yield f'<circle class="{outcome}" cx="{x:.1f}" cy="{y:.1f}" r="3.5"><title>{escape(ours.task)}</title></circle>'


def draw(columns: dict[str, list[tuple[Row, Row]]]) -> Iterator[str]:
    rows = [row for pairs in columns.values() for both in pairs for row in both]
    width, height = ACROSS * len(columns) + 16, 2 * DOWN
    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
    yield f'<style>{STYLE}</style><rect class="page" width="{width}" height="{height}"/>'
    for column, (peer, pairs) in enumerate(columns.items()):
        titles = [f"{speedup(pairs):.1f}x as fast as {peer}", f"Accuracy {accuracies(pairs)}"]
        for line, (scale, title) in enumerate(zip([time_scale(rows), accuracy_scale(rows)], titles, strict=True)):
            yield f'<g transform="translate({LEFT + column * ACROSS} {TOP + line * DOWN})">'
            yield from panel(scale, title, peer, pairs)
            yield "</g>"
    yield "</svg>"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "results", nargs="+", type=Path, metavar="TSV", help="a later file's rows replace an earlier one's"
    )
    parser.add_argument("--system", default="hornsmith", help="such as hornsmith:foil")
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    rows = [row for path in arguments.results for row in read_rows(path)]
    ours = by_system(rows).get(arguments.system, {})
    peers = by_system([row for row in rows if not row.is_ours])
    columns = {NAMES.get(peer, peer): pairs for peer, theirs in peers.items() if (pairs := pair(ours, theirs))}
    if not columns:
        parser.error(f"no task has results for both `{arguments.system}` and a peer")
    arguments.out.write_text("".join(f"{line}\n" for line in draw(columns)))


if __name__ == "__main__":
    main()
