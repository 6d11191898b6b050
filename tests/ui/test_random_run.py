from forecastdesk.journal import health
from forecastdesk.workflows import demo
from tests.ui import random_run


def test_a_short_random_run_raises_nothing_and_leaves_a_sound_journal(journal, launch, open_meteo):
    demo.fill(journal)
    user = launch(weather=open_meteo.service)
    visits = random_run.run(user, 400, seed=1)
    user.quit()
    assert len(visits) >= 5
    assert health.problems(journal.path) == []
