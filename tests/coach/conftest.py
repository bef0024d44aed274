from importlib import import_module

import pytest


@pytest.fixture
def few_deals(monkeypatch):
    """Whole games, on a small part of the work."""
    module = import_module("danish.coach.review")
    for name in ("GLANCE", "SCREEN", "NARROW", "CONFIRM"):
        stage = getattr(module, name)
        smaller = stage._replace(work=stage.work // 50, fewest_deals=stage.fewest_deals // 6)
        monkeypatch.setattr(module, name, smaller)
    monkeypatch.setattr(module, "SECOND_OPINION_DEALS", 50)
    monkeypatch.setattr("danish.coach.explanation.DEALS", 20)
