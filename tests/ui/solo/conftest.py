import pytest

from danish.daily import deals


@pytest.fixture(autouse=True)
def unscreened(monkeypatch):
    """Screening a day's deals takes seconds."""
    monkeypatch.setattr(deals, "CANDIDATES", 1)
    monkeypatch.setattr(deals, "TRIALS", 0)
