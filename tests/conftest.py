import os
import signal

import pytest
from hypothesis import settings

# A run in the background ignores Ctrl-C, which some tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Tests run side by side, and numpy's own threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--hosts", action="store_true", help="add the slow tests in tests/hosts")


def pytest_configure(config):
    config.addinivalue_line("markers", "hosts: slow, so run only with --hosts")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--hosts"):
        config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker("hosts")])
        items[:] = [it for it in items if not it.get_closest_marker("hosts")]


@pytest.fixture(scope="session")
def lab():
    from .browser.lab import running_lab  # here, so that the unit tests need no Playwright

    with running_lab() as lab:
        yield lab
