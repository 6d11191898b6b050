"""A file set against what the journal holds."""

from datetime import time

import pytest

from forecastdesk.exchange.portable import RainRules
from forecastdesk.journal import actions, faults
from forecastdesk.model.errors import Cancelled
from forecastdesk.model.moments import DAY
from forecastdesk.model.records import Entry
from forecastdesk.reconcile.plan import Decisions
from forecastdesk.review.record import Record
from forecastdesk.workflows import import_summary, importing
from tests.support import (
    TODAY,
    bring_in,
    dump,
    facts,
    general_series,
    measure,
    preview,
    rain_series,
    say,
    settle,
    store,
)


def diary(*rows):
    return "\n".join(["date,chance,rain_mm", *rows])


def matches(*rows):
    return "\n".join(["date,home,away,score", *rows])


def test_an_import_is_one_undo_step_and_a_second_adds_nothing(journal):
    empty = dump(journal)
    bring_in(journal, diary("2026-01-01,30,0", "2026-01-02,60,3"))
    again = bring_in(journal, diary("2026-01-01,30,0", "2026-01-02,60,3"))
    assert (again.size, dict(again.known)) == (0, {"question": 2, "forecast": 2, "result": 2})
    journal.undo()
    assert dump(journal) == empty


def test_a_changed_forecast_revises_an_open_day_and_clashes_on_a_resolved_one(journal):
    bring_in(journal, diary("2026-01-01,30,0", "2026-01-02,60,"))
    newer = diary("2026-01-01,5,0", "2026-01-02,70,3")
    plan = bring_in(journal, newer)

    def scored():
        return Record.of(journal.arrays(plan.series.id), "Me").probabilities[:, 0].tolist()

    assert (len(plan.clashes), scored()) == (1, [0.3, 0.7])
    bring_in(journal, newer, decisions=Decisions(overwrite=True))
    assert scored() == [0.05, 0.7]


def test_typed_beats_file_beats_model_and_a_newer_file_an_older(journal):
    series = rain_series(journal, rules=RainRules())
    settle(journal, series, TODAY - 3 * DAY, outcome=0)
    model = "time,precipitation_sum (mm)\n2026-03-07,0\n2026-03-08,0\n2026-03-09,9"
    bring_in(journal, model, "Rain")
    assert (
        len(
            bring_in(
                journal, diary("2026-03-07,,0", "2026-03-08,,0", "2026-03-09,,0"), "Rain"
            ).clashes
        )
        == 1
    )
    bring_in(journal, diary("2026-03-08,,5"), "Rain")
    bring_in(journal, model, "Rain")
    assert [row[3] for row in facts(journal, "Rain")] == ["rain", "rain", "dry"]


def test_a_file_never_revises_what_was_typed(journal):
    say(journal, rain_series(journal), TODAY, 0.3)
    assert len(bring_in(journal, diary("2026-03-10,60,"), "Rain").clashes) == 1
    assert facts(journal, "Rain")[0][2] == [("Me", 0.3)]


def test_the_same_match_a_day_off_and_with_curly_quotes_is_one_question(journal):
    bring_in(journal, matches("2026-01-10,M'gladbach,Mainz,"))
    bring_in(journal, matches("2026-01-11,M’GLADBACH,Mainz,2:1"))
    assert facts(journal) == [("2026-01-10", "M'gladbach v Mainz", [], "home")]


def test_a_postponement_is_offered_and_made_only_when_asked(journal):
    [old] = bring_in(journal, matches("2026-01-10,A,B,")).questions.values()
    later = matches("2026-02-04,A,B,0:0")
    offer = preview(journal, later).plan
    assert ([held.id for held, _ in offer.postponed], offer.new["question"]) == ([old.id], 1)
    bring_in(journal, later, decisions=Decisions(postponed=frozenset([old.id])))
    assert facts(journal) == [("2026-02-04", "A v B", [], "draw")]
    assert journal.entry(offer.series, old).question.round == "1"


def test_look_alike_teams_are_suggested_remembered_and_never_merged_unasked(journal):
    bring_in(journal, matches("2026-01-10,Bayern Munich,Austria,"))
    other = matches("2026-01-10,Bayern München,Austria,1:0", "2026-01-17,Australia,Austria,")
    offer = preview(journal, other).plan
    assert (offer.look_alikes, offer.new["question"]) == ({"Bayern München": "Bayern Munich"}, 2)
    bring_in(journal, other, decisions=Decisions(same_teams=offer.look_alikes))
    assert [row[1] for row in facts(journal)] == ["Bayern Munich v Austria", "Australia v Austria"]
    assert bring_in(journal, other).size == 0


def test_one_shared_word_makes_no_look_alike_but_an_abbreviation_does(journal):
    bring_in(journal, matches("2026-01-10,Man United,Man City,"))
    offer = preview(journal, matches("2026-01-17,Manchester United,Vatican City,")).plan
    assert offer.look_alikes == {"Manchester United": "Man United"}


def test_a_newer_file_names_the_results_that_it_overturns(journal):
    bring_in(journal, matches("2026-01-10,A,B,2:1"))
    lines = import_summary.counts(preview(journal, matches("2026-01-10,A,B,2:3")).plan)
    assert "A – B, 10 Jan 2026: the journal has 2–1, the file 2–3." in lines


def test_a_cancelled_import_changes_nothing(journal):
    def stop_while_saving(stage, share):
        if stage == "Saving results":
            raise Cancelled

    before = dump(journal)
    with pytest.raises(Cancelled):
        importing.apply(journal, preview(journal, diary("2026-01-01,30,0")), stop_while_saving)
    assert dump(journal) == before


def test_a_plan_is_not_applied_to_a_journal_that_has_changed_since(journal, cli):
    rain_series(journal)
    found = preview(journal, diary("2026-03-10,60,"), "Rain")
    cli("add", "30", "--series", "Rain")
    with pytest.raises(faults.Outdated):
        importing.apply(journal, found)


def test_an_import_does_not_rescore_a_series_by_another_threshold(journal):
    bring_in(journal, diary("2026-01-01,30,0.5"))
    assert "threshold of 0.2 mm" in str(
        preview(journal, diary("2026-01-02,30,0"), threshold=1.0).problem
    )


@pytest.mark.parametrize("new_day", [TODAY + DAY, TODAY + 9 * DAY])
def test_the_old_fixtures_do_not_undo_a_postponement(journal, clock, new_day):
    fixtures = "date,time,home,away\n2026-03-10,15:30,A,B"
    plan = bring_in(journal, fixtures)
    clock.set("2026-03-10 18:00")
    actions.postpone(
        journal, [(plan.series, plan.series.moved(*plan.questions.values(), new_day, time(20)))]
    )
    assert bring_in(journal, fixtures).size == 0


def test_a_file_cannot_call_today_dry_before_it_is_over(journal):
    bring_in(journal, diary("2026-03-10,30,0"))
    assert facts(journal)[0][3] == "open"


def test_a_forecast_dated_after_its_outcome_was_known_is_late(journal):
    plan = bring_in(
        journal, "question,due,made,known,chance,outcome\nX,2025-12-01,2025-06-01,2025-03-01,99,yes"
    )
    assert len(Record.of(journal.arrays(plan.series.id), "Me")) == 0


def test_a_typed_total_outranks_the_model_and_outlasts_marking_its_days(journal):
    series = rain_series(journal, rules=RainRules())
    measure(journal, series, TODAY - 2 * DAY, TODAY - DAY, 12.0)
    bring_in(journal, "time,precipitation_sum (mm)\n2026-03-08,0\n2026-03-09,0", "Rain")
    entry = settle(journal, series, TODAY - DAY, outcome=0)
    assert ([row[3] for row in facts(journal, "Rain")], entry.reading.amount.value) == (
        ["open", "rain"],
        12,
    )


def test_going_back_to_an_earlier_chance_is_a_revision_while_the_question_is_open(journal):
    for chance in (70, 10, 70):
        plan = bring_in(journal, diary(f"2026-03-10,{chance},"))
    assert bring_in(journal, diary("2026-03-10,70,")).size == 0
    settle(journal, plan.series, TODAY, outcome=0)
    assert Record.of(journal.arrays(plan.series.id), "Me").probabilities[:, 0].tolist() == [0.7]
    assert bring_in(journal, diary("2026-03-10,10,")).size == 0


def test_an_import_questions_a_cutoff_deep_inside_its_window(journal):
    rain_series(journal, rules=RainRules(cutoff=time(22)))
    found = preview(journal, diary("2026-01-01,30,0"), "Rain", window=(time(7), time(7)))
    assert any("close 15 hours into the day" in note for note in found.batch.notes)


def test_another_apps_export_does_not_undo_a_postponement(journal):
    series = general_series(journal)
    question = series.question_on(TODAY + 2 * DAY, title="It comes", link="fatebook:1")
    store(journal, series, [Entry(question)])
    actions.postpone(journal, [(series, series.moved(question, TODAY + 50 * DAY, None))])
    store(journal, series, [Entry(question)])
    assert [entry.question.day for entry in journal.entries(series)] == [TODAY + 50 * DAY]
