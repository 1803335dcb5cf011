"""The protobuf messages in a Windmill code. Only the fields that we use are declared."""

from __future__ import annotations

from functools import cache
from typing import Any

from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Declared
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.message import DecodeError

WHOLE, SIGNED, FLAG = Declared.TYPE_UINT64, Declared.TYPE_SINT64, Declared.TYPE_BOOL
REPEATED = ("entities", "squares")
# Each message's fields are numbered from 1, in this order. A type is a scalar's, or another message's name.
MESSAGES: dict[str, dict[str, Any]] = {
    "Orientation": {"dx": SIGNED, "dy": SIGNED},
    "Shape": {"width": WHOLE, "squares": FLAG, "turn": FLAG, "is_negative": FLAG},
    "Entity": {
        "type": WHOLE,
        "color": WHOLE,
        "orientation": "Orientation",
        "shape": "Shape",
        "run": WHOLE,
        "count": WHOLE,
    },
    "Storage": {"columns": WHOLE, "entities": "Entity", "symmetry": WHOLE},
}


@cache
def storage_class() -> Any:
    """Return the class of a whole code's message."""
    file = FileDescriptorProto(name="windmill.proto", syntax="proto3")
    for name, types in MESSAGES.items():
        message = file.message_type.add(name=name)
        for number, (key, kind) in enumerate(types.items(), 1):
            label = Declared.LABEL_REPEATED if key in REPEATED else Declared.LABEL_OPTIONAL
            typed: dict[str, Any] = {"type_name": kind} if isinstance(kind, str) else {"type": kind}
            message.field.add(name=key, number=number, label=label, **typed)
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Storage"))


def decoded_storage(data: bytes) -> Any | None:
    """Return the message in these bytes, or None if they are damaged."""
    try:
        return storage_class().FromString(data)
    except DecodeError:
        return None


def encoded_storage(columns: int, entities: list[dict[str, Any]], symmetry: int) -> bytes:
    return bytes(storage_class()(columns=columns, entities=entities, symmetry=symmetry).SerializeToString())
