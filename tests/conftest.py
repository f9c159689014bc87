import gc
import os
import tempfile

import pytest
from hypothesis import HealthCheck, Phase, settings

from .helpers import DATA_HOME_VARIABLES
from .postgres import PG_CTL, postgres

# HYPOTHESIS_PROFILE chooses how far to search. CI also uses "full". Only "deep" has no fixed seed.
quiet = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=15, derandomize=True, **quiet)
settings.register_profile("full", max_examples=50, derandomize=True, **quiet)
settings.register_profile("deep", max_examples=1000, derandomize=False, **quiet)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

if "MUTANT_UNDER_TEST" in os.environ:  # mutmut needs only to know that a test fails.
    settings.register_profile("mutants", settings(), max_examples=12, phases=[Phase.generate])
    settings.load_profile("mutants")

gc.set_threshold(20_000)  # With the default, the collector takes a twelfth of the tests' time.

# Without this, the Django example would leave a key of its own in the checkout.
os.environ["LEAGUE_SECRET"] = "for the tests"


def pytest_configure(config):
    """Keep every test, and every program that one starts, out of the user's own data folder."""
    home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(home.cleanup)
    os.environ.update(dict.fromkeys(DATA_HOME_VARIABLES, home.name))


@pytest.fixture
def postgres_url():
    pytest.importorskip("sqlalchemy")
    if not PG_CTL:
        pytest.skip("this needs PostgreSQL's server")
    with postgres() as url:
        yield url
