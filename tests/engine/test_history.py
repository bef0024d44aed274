import pytest

from danish.engine import History


@pytest.mark.parametrize("length", [0, 1, 64, 65, 200])
def test_it_reads_as_a_tuple_does(length):
    items, history = tuple(range(length)), History()
    for item in items:
        history.plus("a branch that is thrown away")
        history = history.plus(item)
    assert (len(history), tuple(history), tuple(reversed(history))) == (length, items, items[::-1])
    assert [history[at] for at in range(-length, length)] == [*items, *items]
    assert (history[60:70], history[-3:], history[:-1]) == (items[60:70], items[-3:], items[:-1])
    for outside in (length, -length - 1):
        with pytest.raises(IndexError):
            history[outside]
