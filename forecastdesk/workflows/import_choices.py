"""Which of an import's options bear on the file in hand."""

from forecastdesk.exchange import column_units
from forecastdesk.exchange.uses import CHANCE_USES, READING_USES, SCALED_USES, Use
from forecastdesk.model.batch import Batch
from forecastdesk.model.elements import Element
from forecastdesk.workflows import following
from forecastdesk.workflows.importing import Preview


def options_for(found: Preview) -> set[str]:
    """By their names in `Options`."""
    options, series, source = found.request.options, found.series, found.request.source
    used, batch = set((found.uses or {}).values()), found.batch or Batch()
    is_rain = series is not None and series.is_rain
    has_results = bool(series and series.tie and used & {*READING_USES, Use.VALUE, Use.OUTCOME})
    is_one_persons = Use.FORECASTER not in used and len(batch.names()) < 2 and not batch.roles
    bearing = {
        "sheet": len(found.sheet_names) > 1 and found.uses is not None,
        "dates": found.sheet is not None and not source.is_database,
        "scale": used & SCALED_USES,
        "encoding": found.encoding is not None,
        "me": len(found.people) > 1 or options.me is not None,
        "follow": options.follow
        or (series and following.can_follow(series, source, options, batch)),
        "counter": batch.is_counter or options.counter is not None,
        "take_gaps": batch.gap_days,
        "morning": has_results,
        "threshold": (is_rain or options.threshold is not None) and found.is_new_series,
        "forecaster": used & CHANCE_USES and is_one_persons,
    }
    return {name for name, bears in bearing.items() if bears}


def has_a_unit(found: Preview, element: Element) -> bool:
    """Whether the file has a column in this element's units, or the user has given one."""
    of_columns = (
        READING_USES[use].units for use in READING_USES.keys() & (found.uses or {}).values()
    )
    return element.units in of_columns or bool(column_units.given(element, found.request.options))
