"""Speaks Terraform's plugin protocol to one provider."""

import itertools
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

import grpc
import msgpack

Json = dict[str, Any]
Place = tuple[str, ...]  # The names from a resource's root down to an attribute or block.
Message = defaultdict[int, list[Any]]  # A protobuf message's values, by field number.
UNKNOWN = msgpack.ExtType(0, b"\0")
CRASH_LIMIT = 2  # For each type.


class Refused(Exception):
    """No plan was made. The arguments are a word for why, then the provider's message if any."""


def field(number: int, data: bytes) -> bytes:
    """Encode one length-delimited protobuf field."""
    head, size = [number << 3 | 2], len(data)
    while size > 127:
        head, size = [*head, size & 127 | 128], size >> 7
    return bytes([*head, size]) + data


def fields(data: bytes) -> Message:
    """Decode a message. Replies hold only integers and byte strings, under one-byte tags."""
    found: Message = defaultdict(list)
    while data:
        end = next(i for i in itertools.count(1) if data[i] < 128) + 1
        number = sum((byte & 127) << 7 * i for i, byte in enumerate(data[1:end]))
        size = number if data[0] & 7 == 2 else 0
        found[data[0] >> 3].append(data[end : end + size] if data[0] & 7 == 2 else number)
        data = data[end + size :]
    return found


def request(first: str, *values: Any) -> bytes:
    return field(1, first.encode()) + b"".join(
        field(n, field(1, msgpack.packb(v))) for n, v in enumerate(values, 2)
    )


def place_in(path: bytes) -> Place:
    return tuple(name.decode() for step in fields(path)[1] for name in fields(step)[1])


def errors(diagnostics: list[bytes]) -> list[tuple[Place, str]]:
    found = [diagnostic for diagnostic in map(fields, diagnostics) if diagnostic[1] == [1]]
    return [
        (place_in(b"".join(d[4])), b" ".join(d[2] + d[3]).decode(errors="replace")) for d in found
    ]


class Provider:
    """One provider process, started on demand and again after each crash."""

    def __init__(self, binary: Path, env: dict[str, str], settings: Json) -> None:
        self.binary, self.env, self.settings, self.crashes = binary, env, settings, 0
        self.process: subprocess.Popen[bytes] | None = None

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()
        self.process = None

    def call(self, name_in_5: str, name_in_6: str, message: bytes) -> Message:
        if self.crashes >= CRASH_LIMIT:
            raise Refused("crash")
        if not self.process:
            self.process = subprocess.Popen(
                self.binary, env=self.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            _, self.protocol, _, socket, *_ = (
                next(iter(self.process.stdout or ())).decode().split("|")
            )
            self.channel = grpc.insecure_channel(
                f"unix:{socket}", [("grpc.max_receive_message_length", -1)]
            )
            for _, text in errors(
                self.call("Configure", "ConfigureProvider", request("1.15.5", self.settings))[1]
            ):
                raise RuntimeError(f"{self.binary.name} was not configured: {text}")
        method = (
            f"/tfplugin{self.protocol}.Provider/{name_in_6 if self.protocol == '6' else name_in_5}"
        )
        try:
            return fields(self.channel.unary_unary(method)(message, timeout=120))
        except grpc.RpcError as error:
            self.stop()
            self.crashes += 1
            raise Refused("crash") from error
