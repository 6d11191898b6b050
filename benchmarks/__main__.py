"""Prints the table of docs/performance.md. Name benchmarks to run only those."""

import os
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from benchmarks import clubs, scale, stations, sums, window

BENCHMARKS = (
    # These two read a child process's peak memory, which starts from this one's.
    window.launch,
    stations.weewx,
    window.repaint,
    window.long_journal,
    window.many_bets,
    scale.many_series,
    scale.many_due,
    scale.many_members,
    scale.commands,
    scale.many_tips,
    sums.band,
    sums.growth,
    sums.real_files,
    sums.club,
    clubs.long_chat,
    stations.number_climatology,
)

with tempfile.TemporaryDirectory() as scratch:
    for variable in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        os.environ[variable] = scratch
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| Work | Measured | Goal |\n|---|---|---|")
    for benchmark in BENCHMARKS:
        if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
            benchmark(Path(scratch))
