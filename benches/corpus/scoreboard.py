"""Time rule learners over a corpus, and score their theories on unseen examples with SWI-Prolog.

scoreboard.py CORPUS hornsmith:foil foil6 --foil6 PATH --only 'trains*' --out foil.tsv
"""

import argparse
import os
import subprocess
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path
from statistics import mean

from learners import LEARNERS, Result, Run
from results import HEADER, TIE, Row, accuracies, by_system, pair, read_rows, speedup
from tasks import Task, judge

QUICK = 1.0  # only runs shorter than this many seconds are repeated
NOTICEABLE = 0.02  # a peer that takes fewer seconds is mostly starting up

PROGRAMS = {
    "hornsmith": "the hornsmith binary",
    "popper": "the command that starts popper.py",
    "aleph": "the path of Aleph's Prolog file",
    "foil6": "the foil6 binary",
}


def learn(task: Task, system: str, arguments: argparse.Namespace) -> Result | None:
    """The run with the median time, or None if the learner cannot take the task."""
    learner, _, variant = system.partition(":")
    results: list[Result] = []
    while not results or (len(results) < arguments.repeats and results[0].seconds < QUICK):
        with tempfile.TemporaryDirectory() as scratch:
            result = LEARNERS[learner](
                task, Run(getattr(arguments, learner), variant, arguments.timeout, Path(scratch))
            )
        if result is None:
            return None
        results.append(result)
    return sorted(results, key=lambda result: result.seconds)[len(results) // 2]


def score(task: Task, system: str, result: Result) -> Row:
    try:
        tp, fn, tn, fp, size = judge(task.test_background, result.theory, task.tests)
        accuracy = mean(hit / (hit + miss) for hit, miss in ((tp, fn), (tn, fp)) if hit + miss)
    except (subprocess.SubprocessError, ValueError):
        print(f"{task.name}: {system} gave a theory that SWI-Prolog cannot load or finish", file=sys.stderr)
        accuracy, size = 0.5, 0  # as if it covered nothing
    return Row(task.name, system, round(max(result.seconds, 1e-4), 4), round(accuracy, 4), size)


def compare(system: str, peer: str, pairs: list[tuple[Row, Row]]) -> None:
    worse = [a.task for a, b in pairs if a.accuracy < b.accuracy - TIE]
    better = sum(a.accuracy > b.accuracy + TIE for a, b in pairs)
    slower = [a.task for a, b in pairs if a.seconds > b.seconds >= NOTICEABLE]
    print(f"# {system} vs {peer}, {len(pairs)} tasks: accuracy {accuracies(pairs)}, {speedup(pairs):.1f}x as fast")
    print(f"#   more accurate on {better}, less on {len(worse)}", *worse)
    print(f"#   slower on {len(slower)} of those that take the peer {NOTICEABLE * 1000:.0f} ms or more", *slower)


def summarise(rows: list[Row]) -> None:
    peers = by_system([row for row in rows if not row.is_ours])
    if len(peers) > 1:
        by_merit = sorted(
            (row for peer in peers.values() for row in peer.values()), key=lambda row: (row.accuracy, -row.seconds)
        )
        peers["the best peer on each task"] = {row.task: row for row in by_merit}
    for system, ours in by_system([row for row in rows if row.is_ours]).items():
        for peer, theirs in peers.items():
            if pairs := pair(ours, theirs):
                compare(system, peer, pairs)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("systems", nargs="+", metavar="SYSTEM", help="hornsmith[:ALGORITHM], popper, aleph or foil6")
    for name, meaning in PROGRAMS.items():
        parser.add_argument(
            f"--{name}", default=os.environ.get(name.upper()), help=f"{meaning} (or set {name.upper()})"
        )
    parser.add_argument("--only", nargs="+", default=["*"], metavar="GLOB")
    parser.add_argument(
        "--noisy", nargs="+", default=["noisy-*"], metavar="GLOB", help="tasks that the peers are told are noisy"
    )
    parser.add_argument("--timeout", type=int, default=60, help="seconds given to each peer")
    parser.add_argument("--repeats", type=int, default=3, help="for a run of under a second; the median counts")
    parser.add_argument("--recorded", type=Path, help="a TSV of earlier results, for the peers that are not run")
    parser.add_argument("--out", type=Path, help="write this run's rows here")
    parser.add_argument("--keep", type=Path, help="save each theory in this folder")
    arguments = parser.parse_args()
    if not (arguments.corpus / "tasks").is_dir():
        parser.error(f"{arguments.corpus} has no folder `tasks`")
    for learner in (system.partition(":")[0] for system in arguments.systems):
        if learner not in PROGRAMS:
            parser.error(f"there is no learner `{learner}`")
        if not getattr(arguments, learner):
            parser.error(f"give {PROGRAMS[learner]} with --{learner} or {learner.upper()}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    names = sorted(path.name for path in (arguments.corpus / "tasks").iterdir())
    rows = []
    print(HEADER)
    for name in (name for name in names if any(fnmatch(name, glob) for glob in arguments.only)):
        task = Task(arguments.corpus.resolve(), name, arguments.noisy)
        for system in arguments.systems:
            if not (result := learn(task, system, arguments)):
                continue
            if arguments.keep:
                arguments.keep.mkdir(parents=True, exist_ok=True)
                (arguments.keep / f"{name}.{system}.pl").write_text(result.theory)
            rows.append(score(task, system, result))
            print(rows[-1], flush=True)
            if arguments.out:
                arguments.out.write_text("".join(f"{line}\n" for line in [HEADER, *rows]))

    recorded = read_rows(arguments.recorded) if arguments.recorded else []
    recorded = [row for row in recorded if not row.is_ours and row.system not in arguments.systems]
    if recorded:
        print("# From another run, so their times are only a guide:", *by_system(recorded))
    summarise(rows + recorded)


if __name__ == "__main__":
    main()
