import json
import os
import shutil
import tempfile
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from engine.cli import main
from engine.store.database import Store
from tests.browsing import CHROMIUM_FLAGS, Server, Visitor

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
os.environ["FACEDOWN_NO_WARMING"] = "1"
# What the learner has learnt goes to a folder of this run's own, which its workers and their children share.
if "PYTEST_XDIST_WORKER" not in os.environ:
    _CACHE = tempfile.TemporaryDirectory(prefix="facedown-")
    os.environ["FACEDOWN_CACHE"] = _CACHE.name


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    """No test can reach the user's own database."""
    path = tmp_path / "games.duckdb"
    monkeypatch.setenv("FACEDOWN_DB", str(path))
    return path


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """An empty database. Copying it is six times as quick as making one."""
    path = tmp_path_factory.mktemp("template") / "games.duckdb"
    with Store(path).read():
        return path


@pytest.fixture
def store(database, template):
    if not database.exists():
        shutil.copyfile(template, database)
    return Store(database)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def facedown(capsys):
    """Runs the command line in this process."""

    def run(*words):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(word) for word in words])
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def chromium():
    names = (os.environ.get("FACEDOWN_CHROMIUM", "chromium"), "chromium-browser", "google-chrome", "chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def one_server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "games.duckdb") as running:
        yield running


@pytest.fixture
def server(one_server, store):
    """The dashboard that all tests share, turned to this test's own database."""
    one_server.use(store.path)
    yield one_server
    one_server.assert_no_faults()


@pytest.fixture
def visit(chromium):
    """Opens a browser of its own at an address. None of them may ask anything of another host."""
    visitors = []

    def open_browser(url, **options):
        visitors.append(Visitor(chromium, **options))
        return visitors[-1].go(url)

    yield open_browser
    outside = [url for visitor in visitors for url in visitor.outside_requests]
    for visitor in visitors:
        visitor.close()
    assert outside == []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("browser")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("FACEDOWN_NO_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("FACEDOWN_NO_SKIPS is set, and tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
