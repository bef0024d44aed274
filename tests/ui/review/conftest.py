from tests.coach.conftest import few_deals  # noqa: F401 (a fixture)
