import shutil

import pytest

from ..helpers import ROOT

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
FIREFOX = next(filter(None, map(shutil.which, ["firefox-esr", "firefox"])), None)
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="package")
def driver():
    if not (CHROMIUM and FIREFOX and (ROOT / "node_modules" / "axe-core").exists()):
        pytest.skip("these need chromium and firefox on the PATH, and 'npm install'")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="package")
def browsers(driver):
    return {
        "chromium": driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE),
        "firefox": driver.firefox.launch(executable_path=FIREFOX, channel="moz-firefox"),
    }


@pytest.fixture(scope="package")
def home_of(driver, tmp_path_factory):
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
def new_context(browsers):
    """Gives a browser profile that notes each page error, and each request to another host."""

    def new_context(home, engine="chromium", size=(1000, 900), **options):
        viewport = dict(zip(["width", "height"], size, strict=True))
        context = browsers[engine].new_context(viewport=viewport, **options)
        context.set_default_timeout(20_000)
        context.faults = []
        context.on("weberror", lambda error: context.faults.append(error.error))
        local = (home.url, "blob:", "data:")
        context.on(
            "request", lambda sent: sent.url.startswith(local) or context.faults.append(sent)
        )
        return context

    return new_context


# A test chooses others by parametrizing these three.


@pytest.fixture
def kind():
    from .homes import Server

    return Server


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture
def size():
    return 1000, 900


@pytest.fixture
def home(home_of, kind):
    return home_of(kind)


@pytest.fixture
def context(new_context, home, engine, size):
    with new_context(home, engine, size, has_touch=True) as context:
        yield context
        assert not context.faults


@pytest.fixture
def player(home, context):
    player = home.visit(context.new_page())
    player.deal(61)
    return player
