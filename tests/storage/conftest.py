import pytest

from danish.storage import Store


@pytest.fixture
def path(tmp_path):
    # A name that would mean something else inside an SQLite URI.
    return tmp_path / "my data #1 100%" / "danish.db"


@pytest.fixture
async def store(path):
    store = await Store.open(path)
    yield store
    await store.close()
