from tests.ui.solo.conftest import unscreened  # noqa: F401
