"""The share of planted mistakes that `check --strict` finds, alone and with `diff`.

Each mutant is a copy of a rule package or an example file, judged in a process of its own. One
that cannot be imported or built is replaced by the next. One that neither tool finds is left out
only if `equivalent_mutants.txt` says why it changes nothing.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import boardgames as bg
from boardgames.testing import Agreement, LawError, diffing
from boardgames.testing.checking import Check
from boardgames.testing.pair import Pair
from boardgames.testing.playouts import MAX_MOVES
from boardgames.testing.strategies import draw_plans
from tests.benchmarks.measuring import report
from tests.benchmarks.mutants import ROOT, RULES, chosen

EQUIVALENT = Path(__file__).with_name("equivalent_mutants.txt")
SECONDS = 600
COMPILED_CORE = r"_(board|movegen|evaluation)\b"
# What is checked and compared for a package. Only a board with a start reaches all the tables.
SUBJECTS = {
    "tak": ["boardgames.tak:Tak"],
    "tapatan": ["boardgames.tapatan:Tapatan", "line_games:TantFant"],
    "taki": ["boardgames.taki:Taki"],
}
USED_BY = {"owe_four": "NewCards", "swap_hands": "NewCards"}


def plant(folder, group, path, source):
    """Write a copy in which one file has this source. The copies' names end in `_mutant`."""
    if group == "examples":
        (folder / f"{Path(path).stem}_mutant.py").write_text(source, encoding="utf-8")
        return
    # Inside the library, so that a check treats the copy as it does the built-in game.
    (library := folder / "boardgames").mkdir()
    for entry in (ROOT / "boardgames").iterdir():
        (library / entry.name).symlink_to(entry)
    # A copy of the core runs interpreted, so it is used only if the mistake is there.
    shared = "" if re.search(COMPILED_CORE, path) else rf"(?!\.{COMPILED_CORE})"
    package = ROOT / "boardgames" / group
    files = {file: library / f"{group}_mutant" / file.name for file in package.glob("*.py")}
    files[ROOT / "examples" / "line_games.py"] = folder / "line_games_mutant.py"
    for file, target in files.items():
        text = source if file == ROOT / path else file.read_text(encoding="utf-8")
        text = re.sub(rf"\bboardgames\.{group}\b{shared}", r"\g<0>_mutant", text)
        target.parent.mkdir(exist_ok=True)
        target.write_text(text, encoding="utf-8")


class _Found(BaseException):
    """Ends a check before it shortens the game."""


def _stop(law):
    raise _Found(law)


def by_check(mutant):
    try:
        Check.of(mutant, (), (), 100, MAX_MOVES, 0).run(True, lambda _: None, _stop)
    except _Found as found:
        return str(found)
    except LawError as error:
        return error.problem.partition("\n- ")[2] or error.law
    return None


def by_diff(original, mutant):
    """As `diff --vary all`, but without shortening the game."""
    pair = Pair(bg.load(original), mutant())
    varied = diffing.shared_options(pair.first, pair.second, True)
    plans = draw_plans(diffing.pairs_like(pair, varied), diffing.DEFAULT_GAMES, 0)
    found = diffing.search(pair, plans, True, MAX_MOVES, diffing.MAX_POSITIONS, lambda _: None)
    return None if isinstance(found, Agreement) else str(found[0].cause)


def judge(tool, *names):
    """In the mutant's process: print what the tool finds."""
    try:
        pairs = [name.split(":") for name in names]
        mutants = [getattr(import_module(f"{module}_mutant"), name) for module, name in pairs]
        for mutant in mutants:
            mutant()
    except Exception:
        print(json.dumps("stillborn"))
        return
    finds = map(by_check, mutants) if tool == "check" else map(by_diff, names, mutants)
    print(json.dumps(next(filter(None, finds), None)))


def verdicts(group, path, source, names, tools):
    with tempfile.TemporaryDirectory() as folder:
        plant(Path(folder), group, path, source)
        return {tool: _verdict(folder, tool, names) for tool in tools}


def _verdict(folder, tool, names):
    command = [sys.executable, "-Bm", __spec__.name, "--judge", tool, *names]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "examples")])}
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=SECONDS, cwd=folder, env=environment
        )
    except subprocess.TimeoutExpired:
        return "no answer"
    if done.returncode:
        return f"crash: {done.stderr.strip().splitlines()[-1]}"
    return json.loads(done.stdout.splitlines()[-1])


def subjects_of(mutant):
    name = USED_BY.get(mutant.top, mutant.top)
    return SUBJECTS.get(mutant.group, [f"{Path(mutant.path).stem}:{name}"])


def check_unchanged(pool, groups, tools):
    """A tool that finds something in a plain copy would seem to find every mutant."""

    def run(group):
        path = list(RULES[group])[-1]
        source = (ROOT / path).read_text(encoding="utf-8")
        names = SUBJECTS.get(group, ["taki_variants:NewCards"])
        found = verdicts(group, path, source, names, tools)
        assert not any(found.values()), (group, found)

    list(pool.map(run, groups))


def measure(pool, group, count, seed, tools):
    def run(mutant):
        found = verdicts(group, mutant.path, mutant.source(), subjects_of(mutant), tools)
        print(
            mutant,
            *(f"{tool}: {str(what)[:110]}" for tool, what in found.items()),
            sep="\n    ",
            flush=True,
        )
        return mutant, found

    waiting, results = chosen(group, None, seed), []
    while waiting and (missing := count - len(results)):
        batch, waiting = waiting[:missing], waiting[missing:]
        results += [one for one in pool.map(run, batch) if "stillborn" not in one[1].values()]
    return results


def summarize(name, results, tools):
    lines = EQUIVALENT.read_text(encoding="utf-8").splitlines()
    for mutant, found in results:
        assert str(mutant) not in lines or not found.get("diff"), f"not equivalent: {mutant}"
    counted = [
        found for mutant, found in results if any(found.values()) or str(mutant) not in lines
    ]
    print(
        f"\n{name}: {len(results)} mutants, of which {len(results) - len(counted)} change nothing"
    )
    for tool in tools:
        report(f"Found by {tool}", sum(bool(found[tool]) for found in counted) / len(counted))
    both = sum(any(found.values()) for found in counted) / len(counted)
    report("Found by either", both, at_least=0.95)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=27, help="mutants in each group")
    parser.add_argument("--seed", type=int, default=0, help="which mutants")
    parser.add_argument("--groups", nargs="+", choices=RULES, default=list(RULES))
    parser.add_argument("--tools", nargs="+", choices=["check", "diff"], default=["check", "diff"])
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--judge", nargs="+", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.judge:
        return judge(*given.judge)
    with ThreadPoolExecutor(given.jobs) as pool:
        check_unchanged(pool, given.groups, given.tools)
        results = {g: measure(pool, g, given.each, given.seed, given.tools) for g in given.groups}
    results["All"] = [result for group in results.values() for result in group]
    for name, own in results.items():
        summarize(name, own, given.tools)
    return None


if __name__ == "__main__":
    main()
