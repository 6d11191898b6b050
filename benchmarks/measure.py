"""Timing and memory."""

import statistics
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


def report(work: str, result: str, goal: str) -> None:
    print(f"| {work} | {result} | {goal} |", flush=True)


def duration(value: float) -> str:
    return f"{value:.2f} s" if value >= 0.2 else f"{value * 1000:.0f} ms"


def ratio(ours: float, theirs: float) -> str:
    return f"{duration(ours)} against {duration(theirs)}: {ours / theirs:.1f}×"
