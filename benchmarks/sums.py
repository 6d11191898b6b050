"""How quickly files are read and figures worked out, and how that grows."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from benchmarks import data
from benchmarks.measure import duration, peak_bytes, report, seconds
from forecastdesk.journal.journal import Journal
from forecastdesk.model.arrays import SeriesArrays
from forecastdesk.review import baselines, scoreline_model, usual
from forecastdesk.review.club.table import ClubTable
from forecastdesk.review.figures import live
from forecastdesk.review.listing import Listing, Query
from forecastdesk.review.wishes import Wishes
from forecastdesk.scoring import calibration
from forecastdesk.workflows import exporting

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
_numbers = count()


def _import(folder: Path, content: bytes) -> Path:
    with Journal(folder / f"{next(_numbers)}.fdesk") as journal:
        data.bring_in(journal, content)
        return journal.path


def _on_series(path: Path, work: Callable[..., object]) -> None:
    """From the closed file, so that nothing is remembered."""
    with Journal(path) as journal:
        work(journal, journal.arrays(journal.series_named("S").id))


def band(folder: Path) -> None:
    from scores.processing import isotonic_fit

    for size, goal in ((3650, "20×"), (100_000, "500×")):
        rng = np.random.default_rng(0)
        chance = rng.beta(0.9, 1.6, size).round(2)
        hit = (rng.random(size) < chance).astype(float)

        def curve_and_band(chance: np.ndarray = chance, hit: np.ndarray = hit) -> None:
            fit = calibration.calibrate(chance, hit)
            calibration.consistency_band(fit.said, fit.counts)

        ours, theirs = (
            seconds(curve_and_band, 9),
            seconds(partial(isotonic_fit, chance, hit, bootstraps=1000), 1),
        )
        result = f"{duration(ours)} against {duration(theirs)}: {theirs / ours:.0f}× faster"
        report(f"Calibration and band, {size:,} forecasts, against `scores`", result, goal)


def growth(folder: Path) -> None:
    def score(journal: Journal, arrays: SeriesArrays) -> None:
        card = Wishes().scorecard(arrays)
        for figure in (live.calibration, live.determination, live.lead):
            figure(card)

    def export(journal: Journal, arrays: SeriesArrays) -> None:
        exporting.export_questions(
            journal, arrays.series, arrays.questions.id.tolist(), folder / "out.csv"
        )

    diaries = [
        data.journal_of(folder / f"{size}.fdesk", data.diary(size)) for size in (3650, 36_500)
    ]
    on_series = {
        "Open": lambda journal, arrays: None,
        "Open and score": score,
        "Open and search": lambda journal, arrays: Listing(arrays, Query("rain 03"), journal.now()),
        "Open and export": export,
    }
    jobs = {
        f"{name}, 3,650 days": [partial(_on_series, path, work) for path in diaries]
        for name, work in on_series.items()
    }
    jobs["Import, 15,929 matches"] = [
        partial(_import, folder, data.matches(size).encode()) for size in (15_929, 159_290)
    ]
    for name, (normal, tenfold) in jobs.items():
        small, large = seconds(normal, 5), seconds(tenfold, 1 if "Import" in name else 3)
        memory = peak_bytes(tenfold) / peak_bytes(normal)
        result = (
            f"{duration(small)}, then {large / small:.1f}× the time and {memory:.1f}× the memory"
        )
        report(f"{name}, and ten times that", result, "12×")


def club(folder: Path) -> None:
    path = data.journal_of(folder / "club.fdesk", data.matches(3000, 50))
    time = seconds(partial(_on_series, path, lambda journal, arrays: ClubTable(arrays).cells()), 3)
    report("The table for 50 members and 3,000 matches, from the file", duration(time), "1 s")


def real_files(folder: Path) -> None:
    if not SHARED.is_dir():
        report("Real files", "skipped: ../shared/data is absent", "")
        return
    for name, file, goal in (
        (
            "Import the 15,929 international results",
            "football/international_results_2010on.csv",
            "3 s",
        ),
        ("Import 50 years of GHCN readings", "stations/USW00003870.dly", "2 s"),
    ):
        report(
            name, duration(seconds(partial(_import, folder, (SHARED / file).read_bytes()), 3)), goal
        )

    def climatology(journal: Journal, arrays: SeriesArrays) -> None:
        time = seconds(lambda: usual.seasonal_chances(arrays, arrays.questions.day))
        report("Climatology for all those days", duration(time), "100 ms")

    _on_series(_import(folder, (SHARED / file).read_bytes()), climatology)
    seasons = [
        (SHARED / f"football/D1_{year}{year + 1}.csv").read_text("utf-8") for year in range(18, 24)
    ]
    path = data.journal_of(folder / "seasons.fdesk", *seasons)
    model = partial(
        _on_series,
        path,
        lambda journal, arrays: scoreline_model.forecasts(
            arrays, baselines.climatology_chances(arrays)
        ),
    )
    report(
        "The scoreline model on six Bundesliga seasons, from the file",
        duration(seconds(model)),
        "1 s",
    )
