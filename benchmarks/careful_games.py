"""Careful bots on `plastic` at `fast`, for speed.py. It uses only the manual's calls, so an older checkout can run it.

It reads a first seed and a number of games from each line, and answers with the pieces placed and the CPU seconds.
"""

import sys
import time

import archsim

if __name__ == "__main__":
    for line in sys.stdin:
        seed, games = map(int, line.split())
        start = time.process_time()
        report = archsim.bench(games, "plastic", players="bot:careful,bot:careful", seed=seed, accuracy="fast", jobs=1)
        seconds = time.process_time() - start
        print(sum(row["pieces_placed"] for row in report.rows()), seconds, flush=True)
