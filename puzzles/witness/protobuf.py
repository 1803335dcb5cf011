"""Just enough of the protobuf wire format for Windmill codes: numbers and nested messages.

The protobuf library would do, but it takes longer to import than most panels take to solve.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import PuzzleError

VARINT, FIXED64, BYTES, FIXED32 = 0, 1, 2, 5


def damaged() -> PuzzleError:
    return PuzzleError("this Windmill code is cut off or damaged")


def read_varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for index, byte in enumerate(data[at : at + 10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, at + index + 1
    raise damaged()


def read_fields(data: bytes) -> Iterator[tuple[int, int | bytes]]:
    at = 0
    while at < len(data):
        key, at = read_varint(data, at)
        number, wire = key >> 3, key & 7
        if wire == VARINT:
            value, at = read_varint(data, at)
            yield number, value
            continue
        size, at = read_varint(data, at) if wire == BYTES else ({FIXED64: 8, FIXED32: 4}.get(wire, -1), at)
        if not 0 <= size <= len(data) - at:
            raise damaged()
        yield number, data[at : at + size]
        at += size


class Message:
    """A message's fields by number. As in protobuf, an absent one is zero or empty, and the last wins."""

    def __init__(self, data: int | bytes) -> None:
        if isinstance(data, int):
            raise damaged()
        self.fields: dict[int, list[int | bytes]] = {}
        for number, value in read_fields(data):
            self.fields.setdefault(number, []).append(value)

    def number(self, field: int) -> int:
        value = self.fields.get(field, [0])[-1]
        if isinstance(value, bytes):
            raise damaged()
        return value

    def signed(self, field: int) -> int:
        value = self.number(field)
        return (value >> 1) ^ -(value & 1)

    def message(self, field: int) -> Message:
        return Message(self.fields.get(field, [b""])[-1])

    def messages(self, field: int) -> Iterator[Message]:
        return map(Message, self.fields.get(field, ()))

    def booleans(self, field: int) -> list[bool]:
        """A repeated field, packed or not."""
        values = self.fields.get(field, ())
        return [bool(bit) for value in values for bit in (value if isinstance(value, bytes) else [value])]


def varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + varint(value >> 7)


def zigzag(value: int) -> int:
    return 2 * value if value >= 0 else -2 * value - 1


def field(number: int, value: int | bytes) -> bytes:
    if isinstance(value, bytes):
        return varint(number << 3 | BYTES) + varint(len(value)) + value
    return varint(number << 3) + varint(value) if value else b""
