"""A TEI program with a chosen fault. It logs its and its child's processes, and its input."""

import os
import subprocess
import sys
import time

fault, log_name = sys.argv[1:]
with open(log_name, "a", buffering=1) as log:  # noqa: PTH123
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"], stdout=log)
    print(os.getpid(), child.pid, file=log)
    for line in sys.stdin:
        log.write(line)
        command = line.split()[0]
        if command == "go":
            if fault == "dies":
                sys.exit("noise\n" * 50_000 + "no network" + "\n  at a frame" * 9)
            while fault == "babbles":
                print("info " * 1000)
            time.sleep(99 * (fault == "hangs"))
        offers = os.environ.get("OFFERS", "")
        answers = {"tei": f"{offers}teiok", "isready": "readyok", "go": f"bestmove {fault}"}
        print(answers.get(command, ""), flush=True)
