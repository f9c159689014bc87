"""The deal of the day, in browsers round the world."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from clock_solitaire import ui

expect = pytest.importorskip("playwright.sync_api").expect

from .homes import WHOLE_PAGE, Hosted  # noqa: E402

pytestmark = pytest.mark.parametrize("kind", [Hosted])


@pytest.mark.parametrize("place", ["America/Los_Angeles", "Pacific/Auckland"])
def test_four_days_of_play_make_a_run_of_four(home, new_context, place):
    with new_context(home, timezone_id=place) as context:
        player = home.show(page := context.new_page(), WHOLE_PAGE, "days").ready()
        day = datetime.fromtimestamp(page.request.get(f"{home.url}now").json(), ZoneInfo(place))
        for hour in (10, 10, 10, 17):
            day = datetime.combine(day.date() + timedelta(days=1), time(hour), day.tzinfo)
            home.let_pass(int(day.timestamp() - page.request.get(f"{home.url}now").json()))
            player.press("menu", "new_game")
            expect(player["#content"]).not_to_contain_text("your time")
            player.press("daily")
            expect(player["#rules"]).to_contain_text(day.date().isoformat())
            player.play(1)
            player.press("menu", "give_up", "yes")
        player.press("menu", "record")
        expect(player["#content"]).to_contain_text(ui.say("stats.daily.days", days=4))


def test_the_form_says_when_the_sites_day_changes_in_the_players_time(home, new_context):
    with new_context(home, timezone_id="Asia/Kolkata") as context:
        player = home.show(context.new_page(), WHOLE_PAGE, "daily").ready()
        player.press("menu", "new_game")
        expect(player["#content"]).to_contain_text(ui.say("web.daily_changes", time="05:30"))
