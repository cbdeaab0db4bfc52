"""Writes the facts of an earlier release as their differences from the newest one's."""

import json
from collections.abc import Iterator

from .plugin import Json

# What the probe may fail to measure, each with the keys that belong to its answer.
MEASURES = {
    "legacy": (),
    "replace": ("why", "moves", "replace_at"),
    "on_create": ("default", "on_unset"),
    "on_update": ("unknown_after",),
}


def patch(newest: Json, earlier: Json) -> Json:
    """A JSON merge patch (RFC 7396). What could not be measured stays as the newest has it."""
    kept = {
        key
        for measure, details in MEASURES.items()
        if earlier.get(measure) == "unmeasured" and measure in newest
        for key in (measure, *details)
    }
    changes: Json = {}
    for key in sorted((newest.keys() | earlier.keys()) - kept):
        new, old = newest.get(key), earlier.get(key)
        if isinstance(new, dict) and isinstance(old, dict):
            changes |= {key: inner} if (inner := patch(new, old)) else {}
        elif new != old:
            changes[key] = old
    return changes


def patch_lines(prefix: str, newest: list[str], earlier: list[str]) -> Iterator[str]:
    """One line for each type of the earlier release, named with `prefix`, such as aws-5."""
    by_name = {(entry["kind"], entry["type"]): entry for entry in map(json.loads, newest)}
    for entry in map(json.loads, earlier):
        kind, type_name = entry["kind"], entry["type"]
        line = {
            "kind": kind,
            "type": prefix + "_" + type_name.partition("_")[2],
            "patch": patch(by_name.get((kind, type_name), {}), entry),
        }
        yield json.dumps(line, separators=(",", ":")) + "\n"
