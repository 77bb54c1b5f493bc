"""Lists and mappings that keep their values in a temporary file, so that label files take little memory."""

import marshal
import os
import tempfile
import weakref
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from typing import Any, Generic, TypeVar, overload

Value = TypeVar("Value")

IN_MEMORY_BYTES = 2**23


class ValueStore:
    """An append-only temporary file of plain values, deleted when it is garbage-collected.

    Not thread-safe.
    """

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def put(self, value: Any) -> int:
        """Store the value, and return its address for `get`."""
        data, address = marshal.dumps(value), self._file.seek(0, os.SEEK_END)
        self._file.write(len(data).to_bytes(4) + data)
        return address

    def get(self, address: int) -> Any:
        self._file.seek(address)
        return marshal.loads(self._file.read(int.from_bytes(self._file.read(4))))


def _identity(value: Any) -> Any:
    return value


class DiskDict(MutableMapping[str, Value], Generic[Value]):
    """A mapping with its keys in memory and its values on disk. To change a value, store it again."""

    def __init__(
        self,
        store: ValueStore,
        pack: Callable[[Value], Any] = _identity,
        unpack: Callable[[Any], Value] = _identity,
    ) -> None:
        """`pack` converts a value to plain types, and `unpack` converts it back."""
        self._store, self._pack, self._unpack = store, pack, unpack
        self._entries: dict[str, Any] = {}

    def __getitem__(self, key: str) -> Value:
        return self._unpack(_get(self._store, self._entries[key]))

    def __setitem__(self, key: str, value: Value) -> None:
        self._entries[key] = _put(self._store, self._pack(value))

    def __delitem__(self, key: str) -> None:
        del self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __repr__(self) -> str:
        return repr(dict(self))

    def link(self, key: str, other: "DiskDict[Value]", other_key: str) -> None:
        """Copy an entry from another mapping on the same store, without reading its value."""
        self._entries[key] = other._entries[other_key]


class DiskList(Sequence[Any]):
    def __init__(self, store: ValueStore) -> None:
        self._store = store
        self._entries: list[Any] = []

    def append(self, value: Any) -> None:
        self._entries.append(_put(self._store, value))

    @overload
    def __getitem__(self, index: int) -> Any: ...
    @overload
    def __getitem__(self, index: slice) -> list[Any]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [_get(self._store, entry) for entry in self._entries[index]]
        return _get(self._store, self._entries[index])

    def __iter__(self) -> Iterator[Any]:
        return (_get(self._store, entry) for entry in self._entries)

    def __len__(self) -> int:
        return len(self._entries)


def _put(store: ValueStore, value: Any) -> Any:
    """Store a value and return its address. A collection that is on disk already is returned as it is."""
    return value if type(value) in (DiskDict, DiskList) else store.put(value)


def _get(store: ValueStore, entry: Any) -> Any:
    return store.get(entry) if isinstance(entry, int) else entry
