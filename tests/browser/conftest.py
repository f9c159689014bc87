import shutil

import pytest

from ..helpers import ROOT

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM or not (ROOT / "node_modules" / "axe-core").exists():
        pytest.skip("these need chromium on the PATH, and 'npm install'")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture(scope="package")
def home_of(browser, tmp_path_factory):
    """Starts each kind of home when it is first asked for."""
    started = {}

    def home_of(kind):
        if kind not in started:
            started[kind] = kind(tmp_path_factory.mktemp(kind.__name__))
            started[kind].start()
        return started[kind]

    yield home_of
    for home in started.values():
        home.stop()


@pytest.fixture(scope="package")
def new_context(browser):
    """Gives a browser profile that notes each page error, and each request to another host."""

    def new_context(home, width=1000, height=900, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.faults = []
        context.on("weberror", lambda error: context.faults.append(error.error))
        local = (home.url, "blob:", "data:")
        context.on(
            "request", lambda sent: sent.url.startswith(local) or context.faults.append(sent)
        )
        return context

    return new_context
