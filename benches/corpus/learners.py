"""How each rule learner is given a task, and how its theory is read back as Prolog."""

import os
import re
import shlex
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from tasks import Task, judge

GRACE = 30  # seconds past its own time limit after which a learner is stopped


@dataclass
class Run:
    """What a learner is given besides the task."""

    program: str
    variant: str
    timeout: int
    scratch: Path


@dataclass
class Result:
    theory: str
    seconds: float


def timed(
    command: list[str],
    limit: float,
    stdin: Path = Path(os.devnull),
    cwd: Path | None = None,
    stderr: int = subprocess.DEVNULL,
) -> tuple[str, float]:
    with stdin.open() as source, tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=output, stderr=stderr, cwd=cwd)
        # Waiting with a timeout would poll, and so add a millisecond or more to a quick run.
        alarm = threading.Timer(limit, process.kill)
        alarm.daemon = True
        alarm.start()
        process.wait()
        seconds = time.perf_counter() - start
        alarm.cancel()
        output.seek(0)
        return output.read().decode(errors="replace"), seconds


def hornsmith(task: Task, run: Run) -> Result:
    """Default settings: no flag but the algorithm, and the whole process is timed."""
    command = [run.program, "learn", str(task.folder)]
    return Result(*timed(command + (["--algorithm", run.variant] if run.variant else []), run.timeout + GRACE))


def popper(task: Task, run: Run) -> Result | None:
    """Generous to Popper: it is told which tasks are noisy, the best of its last hypotheses on the
    training data counts, and its clock stops when it first prints that hypothesis."""
    if not task.is_popper:
        return None
    flags = ["--timeout", str(run.timeout)] + (["--noisy"] if task.is_noisy else [])
    command = [*shlex.split(run.program), str(task.folder), *flags]
    output, seconds = timed(command, run.timeout + GRACE, stderr=subprocess.STDOUT)
    found: list[Result] = []
    for stamp, text in re.findall(r"^([\d.]+)s (.*)$", output, re.M):
        if "New best hypothesis" in text or "SOLUTION" in text:
            found.append(Result("", float(stamp)))
        elif found and re.fullmatch(r"\w+\(.*\.", text):
            found[-1].theory += text + "\n"
    if not found:  # Popper 4 prints its solution once, without elapsed times
        return Result("".join(re.findall(r"^\w+\(.*:-.*\.\n", output.rpartition("SOLUTION")[2], re.M)), seconds)

    def cost(result: Result) -> tuple[int, float]:
        _, fn, _, fp, size = judge(task.background, result.theory, task.folder / "exs.pl")
        return (fn + fp) * (1 if "--noisy" in flags else 1000) + size, result.seconds

    return min(found[-4:], key=cost)


def aleph_modes(task: Task) -> str:
    """Without directions, each argument in turn is the input. A one-fact predicate names a constant,
    so it may also be an output. A type that the bias limits to one variable is never an output."""
    signature, text = task.signature, task.background.read_text()
    head, head_types, head_directions = signature["head"]
    unique = set(re.findall(r"var_type\(C,\s*V,\s*(\w+)\)", (task.folder / "bias.pl").read_text()))
    marks = {"in": "+", "out": "-"}

    def atom(name: str, types: list[str], modes: list[str] | tuple[str, ...]) -> str:
        return f"{name}({','.join(m + t for m, t in zip(modes, types, strict=True))})" if types else name

    lines = [f":- modeh(*,{atom(head, head_types, [marks[d] for d in head_directions or ['in'] * len(head_types)])})."]
    for name, types, directions in signature["body"] + [signature["head"]] * signature["recursion"]:
        free = [
            m
            for m in product("+-", repeat=len(types))
            if m.count("+") == 1
            and not any(mode == "-" and kind in unique for mode, kind in zip(m, types, strict=True))
        ]
        if len(types) == 1 and len(re.findall(rf"^{name}\(", text, re.M)) == 1:
            free.append(("-",))
        for modes in [[marks[d] for d in directions]] if directions else free:
            lines.append(f":- modeb(*,{atom(name, types, modes)}).")
        lines.append(f":- determination({head}/{len(head_types)},{name}/{len(types)}).")
    return "\n".join(lines) + "\n"


def aleph(task: Task, run: Run) -> Result:
    """Aleph tasks run with their own settings. Popper tasks are translated, with wider limits than
    Aleph's defaults. At the time limit, the clauses found so far count."""
    stem = task.background.with_suffix("")
    if task.is_popper:
        stem = run.scratch / "task"
        noisy = ":- set(noise,1000), set(minacc,0.7), set(minpos,2).\n" * task.is_noisy
        settings = ":- set(i,3), set(clauselength,7), set(nodes,30000).\n" + noisy
        stem.with_suffix(".b").write_text(settings + aleph_modes(task) + task.background.read_text())
        for sign, suffix in (("pos", ".f"), ("neg", ".n")):
            stem.with_suffix(suffix).write_text("".join(f"{e}.\n" for e in task.examples(sign)))
    rules = run.scratch / "rules.pl"
    goal = (
        f"consult('{Path(run.program).resolve()}'), read_all('{stem}'), set(verbosity,0), "
        f"catch(call_with_time_limit({run.timeout}, induce), _, true), write_rules('{rules}')"
    )
    _, seconds = timed(["swipl", "-O", "-g", goal, "-t", "halt"], run.timeout + GRACE, cwd=stem.parent)
    return Result(rules.read_text() if rules.exists() else "", seconds)


def arguments(atom: str) -> tuple[str, ...]:
    """The top-level arguments of a ground atom whose only compound arguments are flat lists."""
    return tuple(re.findall(r"\[[^]]*\]|[^,\s]+", atom[atom.index("(") + 1 : -1]))


def foil6(task: Task, run: Run) -> Result | None:
    """Only Popper tasks that are tables of ground facts, with negatives, fit FOIL's input format."""
    if not task.is_popper or not task.examples("neg"):
        return None
    signature, text = task.signature, re.sub(r"%.*", "", task.background.read_text())
    if re.search(r"[(,|\[]\s*[A-Z_]", text):
        return None
    facts: dict[tuple[str, int], set[tuple[str, ...]]] = {}
    for atom, name in re.findall(r"^\s*((\w+)\(.*\))\.", text, re.M):
        facts.setdefault((name, len(arguments(atom))), set()).add(arguments(atom))

    domains: dict[str, set[str]] = {}
    codes: dict[str, str] = {}

    def table(types: list[str], rows: set[tuple[str, ...]]) -> str:
        coded = [[codes.setdefault(value, f"c{len(codes)}") for value in row] for row in sorted(rows)]
        for row in coded:
            for kind, code in zip(types, row, strict=True):
                domains.setdefault(kind, set()).add(code)
        return "".join(",".join(row) + "\n" for row in coded)

    def header(name: str, types: list[str], directions: list[str] | None) -> str:
        key = " " + "".join("#" if d == "in" else "-" for d in directions) if directions else ""
        return f"{name}({','.join(types)}){key}\n"

    head, head_types, _ = signature["head"]
    pos, neg = ({arguments(e) for e in task.examples(sign)} for sign in ("pos", "neg"))
    tables = f"{header(*signature['head'])}{table(head_types, pos)};\n{table(head_types, neg)}.\n"
    for name, types, directions in signature["body"]:
        if rows := facts.get((name, len(types))):
            tables += f"*{header(name, types, directions)}{table(types, rows)}.\n"
    unordered = "" if signature["recursion"] else "#"  # FOIL recurses only over types that it may order
    declarations = "".join(
        f"{unordered}{kind}: " + ",\n".join(sorted(values)) + ".\n" for kind, values in domains.items()
    )
    (run.scratch / "task.d").write_text(f"{declarations}\n{tables}")
    output, seconds = timed([run.program, "-v0", "-m2000000"], run.timeout, stdin=run.scratch / "task.d")
    theory = "".join(line + "\n" for line in output.splitlines() if re.fullmatch(rf"{head}\(.*\.", line))
    return Result(theory.replace("<>", " \\== ").replace("not(", "\\+("), seconds)


LEARNERS: dict[str, Callable[[Task, Run], Result | None]] = {
    "hornsmith": hornsmith,
    "popper": popper,
    "aleph": aleph,
    "foil6": foil6,
}
