"""Reads a series' bets, and the matches that they can be on."""

from collections.abc import Collection
from datetime import date, datetime

from sqlalchemy import ColumnElement, exists, func, or_, select

from forecastdesk.journal import rows, schema
from forecastdesk.journal.entry_reader import EntryReader
from forecastdesk.journal.narrowing import among
from forecastdesk.journal.series_reader import read_forecasters
from forecastdesk.model.bets import Bet
from forecastdesk.model.ledger import Ledger, ledger_of
from forecastdesk.model.moments import DAY, to_micros
from forecastdesk.model.records import Forecaster
from forecastdesk.model.series import Series
from forecastdesk.reconcile.bets import DAYS_AFTER, Matches
from forecastdesk.text.bets import thing_backed

_q, _r = schema.questions.c, schema.resolutions.c
_match_id = func.coalesce(func.json_extract(schema.bets.c.bet, "$.match_id"), 0)
_WITH_BETS = select(schema.series.c.id).where(
    exists().where(schema.bets.c.series_id == schema.series.c.id)
)


class BetReader(EntryReader):
    def bets(self, series: Series) -> list[Bet]:
        """In the order entered."""
        return self._bets_where(series)

    def bets_on(self, series: Series, ids: Collection[int]) -> list[Bet]:
        """On the matches with these ids."""
        return self._bets_where(series, among(_match_id, ids)) if ids else []

    def bets_without_a_match(self, series: Series) -> list[Bet]:
        return self._bets_where(series, _match_id.not_in(select(_q.id)))

    def _bets_where(self, series: Series, *conditions: ColumnElement[bool]) -> list[Bet]:
        held = schema.bets.c
        query = select(held.id, held.bettor_id, held.bet)
        query = query.where(held.series_id == series.id, *conditions)
        with self.reading() as connection:
            names = {each.id: each.name for each in read_forecasters(connection)}
            found = connection.execute(query.order_by(held.id)).all()
        return [rows.bet_from(id_, names[bettor], text) for id_, bettor, text in found]

    def bet_with_id(self, bet_id: int) -> Bet | None:
        query = select(schema.forecasters.c.name, schema.bets.c.bet).join(schema.bets)
        with self.reading() as connection:
            found = connection.execute(query.where(schema.bets.c.id == bet_id)).first()
        return found and rows.bet_from(bet_id, *found)

    def ledger(self, series_id: int, now: datetime) -> Ledger:
        data = self.arrays(series_id)
        series, bets = data.series, self.bets(data.series)
        not_over = (
            self.matches_for_bets(series, series.day_of(now)).not_over(now) if bets else set()
        )
        return ledger_of(bets, data, now, not_over, thing_backed)

    def series_of(self, forecaster: Forecaster) -> set[int]:
        """The ids of those in which they have a forecast or a bet."""
        forecast = select(_q.series_id).join(schema.forecasts)
        bet = select(schema.bets.c.series_id).where(schema.bets.c.bettor_id == forecaster.id)
        query = forecast.where(schema.forecasts.c.forecaster_id == forecaster.id).union(bet)
        with self.reading() as connection:
            return set(connection.scalars(query))

    def everyone_in(self, series: Series) -> set[str]:
        """Whoever has a forecast, a bet or a seat in it, or is its rival."""
        bettors = select(schema.bets.c.bettor_id).where(schema.bets.c.series_id == series.id)
        query = select(schema.forecasters.c.name).where(schema.forecasters.c.id.in_(bettors))
        with self.reading() as connection:
            names = set(connection.scalars(query))
        return {*names, *self.names_in(series), *series.named_in_it}

    def series_with_bets(self) -> set[int]:
        with self.reading() as connection:
            return set(connection.scalars(_WITH_BETS))

    def matches_for_bets(self, series: Series, since: date) -> Matches:
        """Also those that were planned for then, and brought forward."""
        first = since - DAYS_AFTER - DAY
        is_near = or_(_q.day >= first.isoformat(), _q.planned >= to_micros(series.cutoff_on(first)))
        query = select(schema.questions, schema.resolutions).select_from(
            schema.questions.outerjoin(schema.resolutions)
        )
        with self.reading() as connection:
            found = connection.execute(query.where(_q.series_id == series.id, is_near)).all()
        split = len(_q)
        results = {row[0]: rows.resolution_from(row[split:]).result for row in found if row[split]}
        return Matches(series, [rows.question_from(row[:split]) for row in found], results)
