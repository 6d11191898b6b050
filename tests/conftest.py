import os
import socket

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
if os.name == "nt":
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "/Fonts")

import math

import pytest
from hypothesis import HealthCheck, Phase, settings

from forecastdesk.journal.journal import Journal
from forecastdesk.model.errors import DeskError
from forecastdesk.text import show
from forecastdesk.ui import system
from forecastdesk.workflows import following, machine
from tests.open_meteo_server import Server
from tests.support import SHARED, Cli, Clock

pytest_plugins = ["tests.club"]

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    phases=[Phase.explicit, Phase.generate],  # shrinking whole journals takes minutes
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def pytest_configure():
    try:
        system.require_libraries(window=False)
    except DeskError as error:
        raise pytest.UsageError(str(error)) from None


@pytest.fixture(autouse=True)
def own_machine(tmp_path, monkeypatch):
    """Keeps every test away from the user's journal, settings, zone and locale."""
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setattr(machine, "default_journal", lambda: tmp_path / "default.fdesk")
    monkeypatch.setattr(machine, "log_file", lambda: tmp_path / "errors.log")
    monkeypatch.setattr(machine, "settings_file", lambda: tmp_path / "window.ini")
    monkeypatch.setattr(machine, "local_zone", lambda: "UTC")
    monkeypatch.setattr(following, "_QUICK_SECONDS", math.inf)  # or a busy machine makes it rest
    show.use_locale("en_GB")


@pytest.fixture(autouse=True)
def connections(monkeypatch):
    """Every host that the test tried to reach. Only loopback is let through."""
    tried, look_up = [], socket.getaddrinfo

    def guarded(host, *rest, **options):
        tried.append(host)
        if host != "127.0.0.1":
            raise socket.gaierror("tests stay on this machine")
        return look_up(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return tried


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the real data files are not in ../shared/data")
    return SHARED


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def journal(tmp_path, clock):
    with Journal(tmp_path / "test.fdesk", clock) as opened:
        yield opened


@pytest.fixture
def cli(tmp_path, clock):
    return Cli(tmp_path / "test.fdesk", clock)


@pytest.fixture
def open_meteo(clock):
    server = Server(clock)
    yield server
    server.stop()
