"""One Hypothesis profile for all tests: the same examples on each run, whatever the machine's speed."""

from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("repeatable")

# It would also draw the constants of whatever modules earlier tests have loaded, and has no setting for that.
providers._get_local_constants = providers.Constants
