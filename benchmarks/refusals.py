"""How long, and how much memory, the refusal of an oversized file takes, here and in an older checkout.

python benchmarks/refusals.py OLDER_CHECKOUT
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
MIB = 2**20
REFUSED = 2  # the exit status of a refusal


# The files are written in pieces, since a child's peak memory is never less than this process's.
def one_line(file):
    for _ in range(50_000):
        file.write("0.012,-0.34," * 50)
    return ["stress", "shake", "--dt", "0.0001", "--unit", "g", "--trace"]


def many_rows(file):
    file.write("time (s),acceleration (g)\n")
    file.writelines(f"{row / 2000:.4f},{row % 7 / 10 - 0.3:.3f}\n" for row in range(1_000_001))
    return ["stress", "shake", "--trace"]


def empty_steps(file):
    record = json.loads((ROOT / "tests/fixtures/record-v1.json").read_text(encoding="utf-8"))
    del record["steps"]
    file.write(json.dumps(record)[:-1] + ', "steps": [{}')
    file.writelines(",{}" for _ in range(1_999_999))
    file.write("]}")
    return ["replay"]


CASES = {
    "A 30 MB trace on one line": one_line,
    "A trace of 1,000,001 rows": many_rows,
    "A record of 2 million empty steps": empty_steps,
}


def refusal(checkout, arguments, cap_mib):
    """The seconds and the peak MiB of one command, whose address space is capped."""
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "archsim", *arguments],
        cwd=checkout,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves address space
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap_mib * MIB, cap_mib * MIB)),
    ) as child:
        said = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) != REFUSED or "memory" in said.lower():
        sys.exit(f"{checkout} did not refuse {arguments[-1]} within {cap_mib} MiB:\n{said}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", type=Path, help="the folder of the older checkout")
    parser.add_argument("--cap-mib", type=int, default=400, help="of this checkout's address space")
    parser.add_argument("--older-cap-mib", type=int, default=3000)
    options = parser.parse_args()
    print("| File | Older | Now | Share of the time | Share of the memory |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, write in CASES.items():
            path = Path(folder, write.__name__)
            with path.open("w", encoding="utf-8") as file:
                arguments = [*write(file), str(path)]
            older_s, older_mib = refusal(options.older, arguments, options.older_cap_mib)
            now_s, now_mib = refusal(ROOT, arguments, options.cap_mib)
            print(
                f"| {name} | {older_s:.1f} s, {older_mib:,.0f} MiB | {now_s:.1f} s, {now_mib:,.0f} MiB "
                f"| {now_s / older_s:.0%} | {now_mib / older_mib:.0%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
