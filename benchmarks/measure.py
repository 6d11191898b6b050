"""Timing and memory."""

import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable


def seconds(
    work: Callable[[], object], runs: int = 5, between: Callable[[], object] = lambda: None
) -> float:
    """The median of several runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
        between()
    return statistics.median(times)


def peak_bytes(work: Callable[[], object]) -> int:
    """The most that Python and numpy held at once, beyond what they held before."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def peak_megabytes(*command: object) -> float:
    """Through a small process, since a child's count starts from its parent's."""
    watcher = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    printed = subprocess.check_output([sys.executable, "-c", watcher, *map(str, command)])
    return int(printed.split()[-1]) / 1024


def report(work: str, result: str, goal: str) -> None:
    print(f"| {work} | {result} | {goal} |", flush=True)


def duration(value: float) -> str:
    return f"{value:.2f} s" if value >= 0.2 else f"{value * 1000:.0f} ms"


def ratio(ours: float, theirs: float) -> str:
    return f"{duration(ours)} against {duration(theirs)}: {ours / theirs:.1f}×"
