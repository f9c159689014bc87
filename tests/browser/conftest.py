import contextlib
import functools
import shutil

import pytest

from ..helpers import ROOT

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
# It is Chromium without the windows and tabs, and opens a page in a third of the time.
SHELL = shutil.which("chromium-headless-shell") or CHROMIUM
FIREFOX = next(filter(None, map(shutil.which, ["firefox-esr", "firefox"])), None)
OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
# No page lives long enough to gain from optimizing Pyodide's WebAssembly.
THRIFTY = ["--js-flags=--liftoff-only"]
# Without these, Firefox starts several processes for each page.
THRIFTY_FIREFOX = {
    "browser.newtab.preload": False,
    "browser.tabs.remote.separatePrivilegedContentProcess": False,
    "dom.ipc.keepProcessesAlive.web": 1,
    "dom.ipc.processCount": 1,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "fission.webContentIsolationStrategy": 0,
    "layout.frame_rate": 20,
}
SLOW_TO_START = ["firefox", "CardApp", "Smallest"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With ``--dist loadgroup``, only one worker starts each home or browser that is slow to."""
    for item in items:
        chosen = item.callspec.params if hasattr(item, "callspec") else {}
        names = [getattr(chosen.get("kind"), "__name__", None), chosen.get("engine")]
        group = next((each for each in SLOW_TO_START if each in names), None)
        if group and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="package")
def driver():
    if not (CHROMIUM and FIREFOX and (ROOT / "node_modules" / "axe-core").exists()):
        pytest.skip("these need chromium and firefox on the PATH, and 'npm install'")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="package")
def browser_of(driver):
    """Starts each browser when it is first asked for."""

    @functools.cache
    def browser_of(engine):
        if engine == "firefox":
            return driver.firefox.launch(
                executable_path=FIREFOX, channel="moz-firefox", firefox_user_prefs=THRIFTY_FIREFOX
            )
        return driver.chromium.launch(executable_path=SHELL, args=OFFLINE + THRIFTY)

    return browser_of


@pytest.fixture(scope="package")
def home_of(driver, tmp_path_factory):
    """Starts each kind of home when it is first asked for."""
    started = {}

    def home_of(kind):
        if kind not in started:
            home = kind(tmp_path_factory.mktemp(kind.__name__))
            home.start()
            started[kind] = home
        return started[kind]

    yield home_of
    for home in started.values():
        home.stop()


@pytest.fixture(scope="package")
def new_context(browser_of):
    """Gives a browser profile that notes each page error, and each request to another host."""
    from .player import PATIENCE, PROBE

    def new_context(home, engine="chromium", size=(1000, 900), motion=False, **options):
        context = browser_of(engine).new_context(
            viewport=dict(zip(["width", "height"], size, strict=True)),
            reduced_motion="no-preference" if motion else "reduce",
            **options,
        )
        context.set_default_timeout(PATIENCE)
        context.add_init_script(path=PROBE)
        context.faults = []
        context.on("weberror", lambda error: context.faults.append(error.error))
        local = (home.url, "blob:", "data:")
        context.on(
            "request", lambda sent: sent.url.startswith(local) or context.faults.append(sent)
        )
        return context

    return new_context


@pytest.fixture(scope="package")
def shared_players():
    return {}


@pytest.fixture
def shared_player(shared_players, home_of, new_context):
    """Lends a page that stays open from test to test, because some homes are slow to load."""

    @contextlib.contextmanager
    def shared_player(kind, engine="chromium", motion=False):
        if (kind, engine) not in shared_players:
            home = home_of(kind)
            context = new_context(home, engine, motion=motion, has_touch=True)
            shared_players[kind, engine] = home.visit(context.new_page())
        player = shared_players[kind, engine]
        player.board.scroll_into_view_if_needed()
        player.page.context.faults.clear()
        yield player
        player.run("probe.reset()")
        assert not player.page.context.faults

    return shared_player


# A test chooses others by parametrizing these four.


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
def motion():
    """Animations are costly to draw, so a test has them only if they could change its result."""
    return False


@pytest.fixture
def home(home_of, kind):
    return home_of(kind)


@pytest.fixture
def context(new_context, shared_players, home, engine, size, motion):
    while shared_players:  # The tests that share them are over, and even an idle page has a cost.
        shared_players.popitem()[1].page.context.close()
    with new_context(home, engine, size, motion, has_touch=True) as context:
        yield context
        assert not context.faults


@pytest.fixture
def player(home, context):
    player = home.visit(context.new_page())
    player.deal(61)
    return player
