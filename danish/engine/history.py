"""An immutable sequence that is cheap to extend, for the moves of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar, overload

T = TypeVar("T")

_BLOCK = 64


@dataclass(slots=True, unsafe_hash=True)  # A frozen dataclass is slower to make.
class History(Sequence[T]):
    """A history shares its full blocks with the one that it grew from.

    A tuple would be copied whole at each move, which makes a replay quadratic.
    """

    blocks: tuple[tuple[T, ...], ...] = ()
    tail: tuple[T, ...] = ()

    def plus(self, item: T) -> "History[T]":
        if len(self.tail) < _BLOCK:
            return History(self.blocks, (*self.tail, item))
        return History((*self.blocks, self.tail), (item,))

    def __len__(self) -> int:
        return _BLOCK * len(self.blocks) + len(self.tail)

    def __iter__(self) -> Iterator[T]:
        return chain(*self.blocks, self.tail)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if index == -1:
            return self.tail[-1]
        if not self.blocks:
            return self.tail[index]
        if isinstance(index, slice):
            return tuple(map(self._at, range(len(self))[index]))
        return self._at(range(len(self))[index])

    def _at(self, index: int) -> T:
        block, offset = divmod(index, _BLOCK)
        return (self.blocks[block] if block < len(self.blocks) else self.tail)[offset]
