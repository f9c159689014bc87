"""The board in WebKit, which is Safari's engine. Playwright drives only its own build of it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

import clock_solitaire as cs

from ..helpers import tries_to_win

webdriver = pytest.importorskip("selenium.webdriver")

from selenium.webdriver.support.ui import WebDriverWait  # noqa: E402

from .homes import WHOLE_PAGE, Hosted  # noqa: E402

DRIVER = shutil.which("WebKitWebDriver")
BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


@pytest.fixture
def webkit():
    if not (DRIVER and BROWSER and shutil.which("Xvfb")):
        pytest.skip("this needs Debian's webkit2gtk-driver and xvfb")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(BROWSER)
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(DRIVER, env=env)
            with webdriver.WebKitGTK(options=options, service=service) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.mark.parametrize("kind", [Hosted])
def test_a_whole_round_is_played_with_the_mouse_and_reviewed(home, webkit):
    def until(condition):
        script = f"const board = document.querySelector('clock-solitaire'); return {condition}"
        return WebDriverWait(webkit, 60, 0.02).until(lambda _: webkit.execute_script(script))

    def click(selector):
        part = until(f"board.shadowRoot.querySelector('{selector}:not([hidden])')")
        webdriver.ActionChains(webkit, duration=0).click(part).perform()

    webkit.get(home.address_of(WHOLE_PAGE))
    for placed, pile in enumerate(tries_to_win(cs.deal(61))):
        until(f"board.view?.placed === {placed}")
        click(f'[data-pile="{pile}"]')
    until("board.view.phase === 'won' && board.view.score === 52")
    until("board.shadowRoot.getElementById('place').textContent")
    click('[data-action="review"]')
    until("board.shadowRoot.querySelector('#dialog .picture svg')?.getBoundingClientRect().width")
