"""Installs the library in fresh environments and uses it there, away from the checkout.

python tests/check_install.py WHEEL_OR_SDIST_OR_URL [--python PROGRAM] [--interpreted] [--extras]
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
# For each extra, arguments of Python that need it. Serving and the cluster get their own checks.
NEEDS = {
    "testing": "-m boardgames check achi --games 2",
    "rl": "train_tapatan.py",
    "train": "-m boardgames.tak.engine.training runs --size 4 --games 4 --nodes 50 --test-games 4",
    "png": "-c __import__('boardgames').png(__import__('boardgames').load('achi').start())",
    "web": "-m boardgames serve --no-browser --port 0",
    "cluster": "-m boardgames match achi -p random -p random --games 4 --scheduler 127.0.0.1:{}",
}
TYPED = """
from typing import assert_type
import boardgames as bg
from boardgames.tak import Tak, TakMove, TakState

live = bg.LiveGame(Tak(), ["human", "random"])
assert_type(live.state, TakState)
assert_type(live.play("a1"), TakMove)
assert_type(live.record.moves, tuple[TakMove, ...])
assert_type(bg.play(Tak(), ["random", "random"]).moves[0], TakMove)
assert_type(bg.best_move(live.state), TakMove)
"""


def run(*words):
    done = subprocess.run(words, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, f"{words}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def install(python, folder, requirement):
    run(python, "-m", "venv", folder)
    python = str(Path(folder, "bin", "python").absolute())
    run(python, "-m", "pip", "install", requirement)
    return python


def check_files(python):
    package = Path(run(python, "-c", "import boardgames; print(boardgames.__path__[0])").strip())
    assert ROOT not in package.parents
    for name in run("git", "-C", ROOT / "boardgames", "ls-files").split():
        assert (package / name).read_bytes() == (ROOT / "boardgames" / name).read_bytes(), name


def check_commands(python, form):
    command = Path(python).with_name("boardgames")
    assert form in run(command, "--version")
    for game in ("tak", "tapatan", "achi", "taki"):
        assert "Options" in run(command, "rules", game)
    # A seed gives the same game as in the checkout. The first two bots need the shipped weights.
    for game in (
        "tak --size 4 -p engine:nodes=200 -p engine:level=3",
        "taki --rounds 1 -p planner -p heuristic",
        "tapatan -p perfect -p mcts:iterations=50",
        "achi -p minimax:depth=2 -p random",
    ):
        words = f"play {game} --seed 1 --json".split()
        with chdir(ROOT):
            expected = run(sys.executable, "-m", "boardgames", *words)
        assert run(command, *words) == expected, game
    assert "Greedy" in run(python, "own_bot.py")


def check_types(python):
    run(python, "-m", "pip", "install", "mypy")
    Path("typed.py").write_text(TYPED)
    examples = "own_bot", "house_rules", "kalah", "kalah_board", "pig", "service"
    examples += "tak_variants", "taki_variants", "line_games"
    run(python, "-m", "mypy", "--strict", "typed.py", *(f"{name}.py" for name in examples))


def use(python, extra):
    words = [python, *NEEDS[extra].split()]
    if extra == "web":
        with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = server.stdout.readline().split()[2]
                for path in ("", "tables/tak.js", "rules/taki", "api/home"):
                    assert urlopen(url + path, timeout=60).read()
            finally:
                server.terminate()
    elif extra == "cluster":
        Path("cluster.py").write_text(
            "import subprocess, sys, distributed\n"
            "with distributed.LocalCluster(n_workers=1, processes=False, protocol='tcp',\n"
            "        host='127.0.0.1', dashboard_address=None) as cluster:\n"
            "    words = [word.format(cluster.scheduler.port) for word in sys.argv[1:]]\n"
            "    subprocess.run(words, check=True)\n"
        )
        run(python, "cluster.py", *words)
    else:
        run(*words)


def check_advice(python, extra):
    """Without the extra, the message holds a command that makes it work."""
    words = [python, *NEEDS[extra].replace("train_tapatan.py", "env.py").split()]
    Path("env.py").write_text("import boardgames.learning")
    told = subprocess.run(words, capture_output=True, text=True).stderr
    advice = re.search(rf"needs the extra '{extra}'. Run: (.*)", told)
    assert advice, told
    run("sh", "-c", advice[1])
    use(python, extra)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--interpreted", action="store_true", help="expect no compiled core")
    parser.add_argument("--extras", action="store_true", help="try each extra alone, too")
    asked = parser.parse_args()
    source = asked.source if "://" in asked.source else Path(asked.source).resolve().as_uri()
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["BOARDGAMES_DATA"] = str(Path(folder, "data"))
        for example in (ROOT / "examples").glob("*.py"):
            shutil.copy(example, folder)
        python = install(asked.python, "plain", source)
        check_files(python)
        check_commands(python, "interpreted" if asked.interpreted else "compiled")
        check_types(python)
        check_advice(python, "web")
        print("The library works.", flush=True)
        for extra in NEEDS if asked.extras else ():
            use(install(asked.python, extra, f"boardgames[{extra}] @ {source}"), extra)
            check_advice(install(asked.python, f"no-{extra}", source), extra)
            print(f"The extra {extra} works.", flush=True)


if __name__ == "__main__":
    main()
