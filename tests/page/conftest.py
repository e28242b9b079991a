import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.rig.browsing import OFFLINE, visiting
from tests.data import unavailable
from tests.page.proxy import Proxy

# Chromium without its windows, whose tabs cost half as much.
SHELL = "chromium-headless-shell"


# Not for the session: while playwright runs, its event loop would be in other tests' way.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which(SHELL) or shutil.which("chromium")):
        unavailable(f"chromium is not on PATH; on Debian, apt-get install {SHELL}")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", *OFFLINE])
        yield running
        running.close()


@pytest.fixture
def visitor(browser):
    with visiting(browser) as tab:
        tab.hold_figures()
        yield tab


@pytest.fixture
def proxy(server):
    with Proxy(server) as running:
        yield running
