"""The code of a block that has an instance for each entry of a list, and its objects' roles."""

import json
from dataclasses import dataclass

from .case import Files, Roles


@dataclass(frozen=True)
class Entry:
    name: str
    size: int


@dataclass(frozen=True)
class Design:
    """One version of the code."""

    # "strings", "objects", or "number" for a count with no list.
    entries: str
    # "replaced" or "updated" for what a new name does, "positional" or "identical".
    arguments: str
    # "root", "inside" a module that is called once, or "call" for a counted module call.
    place: str
    # An expression that stands before each name, if any.
    stage: str | None
    has_follower: bool
    block: str = "node"
    call: str = "app"
    team: str = "shop"
    is_keyed: bool = False


def literal(design: Design, entries: list[Entry]) -> str:
    """The entries as JSON, which HCL reads too."""
    if design.entries == "number":
        return str(len(entries))
    if design.entries == "objects":
        return json.dumps([{"name": entry.name, "size": entry.size} for entry in entries])
    return json.dumps([entry.name for entry in entries])


def block(header: str, *lines: str) -> str:
    return header + " {\n" + "".join(f"  {line}\n" for line in lines) + "}\n\n"


def repetition(design: Design, items: str) -> str:
    if not design.is_keyed:
        return f"count = {items}" if design.entries == "number" else f"count = length({items})"
    if design.entries == "objects":
        return f"for_each = {{ for item in {items} : item.name => item }}"
    return f"for_each = toset({items})"


def name_and_size(design: Design, items: str, stage: str | None) -> tuple[str, str]:
    entry = "each.value" if design.is_keyed else f"{items}[count.index]"
    name, size = (f"{entry}.name", f"{entry}.size") if design.entries == "objects" else (entry, "8")
    prefix = f"${{{stage}}}-" if stage else ""
    if design.entries == "number":
        return f'"{prefix}node-${{count.index}}"', size
    return (f'"{prefix}${{{name}}}"' if stage else name), size


def arguments(design: Design, name: str, size: str, slot: str) -> list[str]:
    settings = f'size = {size}, zone = "a", engine = "postgres", team = "{design.team}"'
    return {
        "replaced": [f"triggers_replace = {name}", f"input = {{ {settings} }}"],
        "updated": [f"input = {{ name = {name}, {settings} }}"],
        "positional": [f"input = {{ name = {name}, {settings} }}", f"triggers_replace = {slot}"],
        "identical": [f'input = {{ zone = "a", team = "{design.team}" }}'],
    }[design.arguments]


def repeated_blocks(design: Design, items: str, stage: str | None) -> str:
    name, size = name_and_size(design, items, stage)
    repeat, key = repetition(design, items), "each.key" if design.is_keyed else "count.index"
    if design.place == "call":
        slot = ["slot = count.index"] if design.arguments == "positional" else []
        passed = [f"name = {name}", f"size = {size}", *slot]
        text = block(f'module "{design.block}"', 'source = "./modules/disk"', repeat, *passed)
        owner = f"module.{design.block}[{key}].id"
    else:
        own = arguments(design, name, size, "count.index")
        text = block(f'resource "terraform_data" "{design.block}"', repeat, *own)
        owner = f"terraform_data.{design.block}[{key}].id"
    if design.has_follower:
        named = [f"input = {{ name = {name} }}"] if design.arguments == "identical" else []
        header = 'resource "terraform_data" "record"'
        text += block(header, repeat, f"triggers_replace = {owner}", *named)
    return text


def files(design: Design, items: str, root: str = "") -> Files:
    """A root module's blocks over the expression `items`, and the modules that they call."""
    if design.place == "inside":
        source = "../../modules/app" if root else "./modules/app"
        stage = [f"stage = {design.stage}"] if design.stage else []
        call = block(f'module "{design.call}"', f'source = "{source}"', f"items = {items}", *stage)
        inputs = 'variable "items" {}\n' + ('variable "stage" {}\n' if design.stage else "")
        inside = repeated_blocks(design, "var.items", design.stage and "var.stage")
        return {f"{root}main.tf": call, "modules/app/main.tf": f"{inputs}\n{inside}"}
    written = {"main.tf": repeated_blocks(design, items, design.stage)}
    if design.place == "call":
        own = arguments(design, "var.name", "var.size", "var.slot")
        written["modules/disk/main.tf"] = (
            'variable "name" {}\nvariable "size" {}\nvariable "slot" { default = 0 }\n\n'
            + block('resource "terraform_data" "this"', *own)
            + 'output "id" { value = terraform_data.this.id }\n'
        )
    return written


def address(design: Design, key: str = "") -> str:
    """Of the main block, or with a key of one of its objects."""
    if design.place == "call":
        return f"module.{design.block}" + (key and f"{key}.terraform_data.this")
    return f"{module_prefix(design)}terraform_data.{design.block}{key}"


def module_prefix(design: Design) -> str:
    return f"module.{design.call}." if design.place == "inside" else ""


def roles(design: Design, entries: list[Entry], stage: str | None) -> Roles:
    """Each object stands both at its index and at its key, so that either style can be judged."""
    found = {}
    for index, entry in enumerate(entries):
        name = entry.name
        if design.entries == "number":
            name = f"{stage}-node-{index}" if stage else f"node-{index}"
        for key in (f"[{index}]", f'["{name}"]'):
            found[address(design, key)] = f"node {name}"
            if design.has_follower:
                found[f"{module_prefix(design)}terraform_data.record{key}"] = f"record {name}"
    return found
