"""Records a result that is given as one argument."""

from forecastdesk.exchange import cells
from forecastdesk.exchange.options import UnknownOutcome
from forecastdesk.journal import outcomes
from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import InputError
from forecastdesk.model.names import fold
from forecastdesk.model.records import Entry, Question
from forecastdesk.model.results import Stated
from forecastdesk.model.series import Series
from forecastdesk.model.together import takes_a_figure
from forecastdesk.text import typed
from forecastdesk.text.outcome_words import reopens, side_named


def record(journal: Journal, series: Series, question: Question, text: str, close: bool) -> Entry:
    """An amount, a score, an outcome, void or open."""
    chosen = [(series, question)]
    if question.home:
        text = side_named(fold(text), question, is_a_name=True) or text
    try:
        outcome = cells.outcome(text, question)
    except UnknownOutcome:
        if not takes_a_figure(chosen) or not (question.is_number or _has_figures(text)):
            raise
        return outcomes.record_figure(journal, chosen, text, close=close)[0]
    if series.tie and typed.is_amount(text):  # 1 and 0 are amounts here, and no yes and no
        return outcomes.record_figure(journal, chosen, text, close=close)[0]
    if outcome is not None:
        return outcomes.resolve(journal, chosen, Stated(outcome), close=close)[0]
    if not reopens(text, question):
        raise InputError(f"“{text}” is no result. To take one back, say open.")
    return outcomes.reopen(journal, chosen)[0]


def _has_figures(text: str) -> bool:
    return typed.is_amount(text) or any(map(str.isdigit, text))
