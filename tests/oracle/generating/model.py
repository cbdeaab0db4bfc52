"""A configuration as plain data, and its HCL."""

import json
from dataclasses import dataclass, field
from typing import Literal

Repeat = Literal["single", "count", "for_each"]


@dataclass(eq=False)
class Read:
    """A reference to another block, written to suit however that block repeats."""

    block: "Block"
    attribute: str
    pick: int


@dataclass(eq=False)
class Expression:
    """A template in which {own} is the instance's own name and {0}, {1} are reads."""

    template: str
    reads: list[Read] = field(default_factory=list)


@dataclass(eq=False)
class Block:
    """A terraform_data resource or, with a module, a call."""

    name: str
    repeat: Repeat
    names: list[str]
    arguments: dict[str, Expression]
    module: "Module | None" = None
    depends_on: list["Block"] = field(default_factory=list)
    lifecycle: dict[str, str] = field(default_factory=dict)
    triggered_by: Read | None = None

    @property
    def address(self) -> str:
        return f"module.{self.name}" if self.module else f"terraform_data.{self.name}"

    @property
    def keys(self) -> list[str]:
        """Each instance's key as an address writes it."""
        if self.repeat == "count":
            return [f"[{index}]" for index in range(len(self.names))]
        return [""] if self.repeat == "single" else [f'["{name}"]' for name in self.names]


@dataclass(eq=False)
class Module:
    folder: str
    blocks: list[Block] = field(default_factory=list)
    outputs: dict[str, Expression] = field(default_factory=dict)
    #  moved, removed and import blocks, already written.
    statements: list[str] = field(default_factory=list)

    def tree(self) -> list["Module"]:
        return [self, *(m for block in self.blocks if block.module for m in block.module.tree())]


def read_text(read: Read, module: Module) -> str:
    block = read.block
    if block not in module.blocks:
        return '"gone"'
    attribute = "result" if block.module else read.attribute
    if block.repeat == "single":
        return f"{block.address}.{attribute}"
    if read.pick >= len(block.keys):
        whole = block.address if block.repeat == "count" else f"values({block.address})"
        return f"{whole}[*].{attribute}"
    return f"{block.address}{block.keys[read.pick]}.{attribute}"


def expression_text(expression: Expression, owner: Block | None, module: Module) -> str:
    own = '"only"'
    if owner and owner.repeat == "count":
        own = f"{json.dumps(owner.names)}[count.index]" if owner.names else "count.index"
    elif owner and owner.repeat == "for_each":
        own = "each.key"
    reads = (read_text(read, module) for read in expression.reads)
    return expression.template.format(*reads, own=own, given="var.given")


def lifecycle_lines(block: Block, module: Module) -> list[str]:
    settings = dict(block.lifecycle)
    trigger = block.triggered_by
    if trigger and trigger.block in module.blocks and trigger.block.keys:
        address = trigger.block.address
        if trigger.pick < len(trigger.block.keys):
            address += f"{trigger.block.keys[trigger.pick]}.{trigger.attribute}"
        settings["replace_triggered_by"] = f"[{address}]"
    lines = [f"  {name} = {value}" for name, value in settings.items()]
    return ["lifecycle {", *lines, "}"] if lines else []


def block_text(block: Block, module: Module) -> str:
    lines = [f'source = "./{block.module.folder}"'] if block.module else []
    if block.repeat == "count":
        lines.append(f"count = {len(block.names)}")
    elif block.repeat == "for_each":
        lines.append(f"for_each = toset({json.dumps(block.names)})")
    lines += [
        f"{name} = {expression_text(e, block, module)}" for name, e in block.arguments.items()
    ]
    if named := [other.address for other in block.depends_on if other in module.blocks]:
        lines.append(f"depends_on = [{', '.join(named)}]")
    header = (
        f'module "{block.name}"' if block.module else f'resource "terraform_data" "{block.name}"'
    )
    body = "".join(f"  {line}\n" for line in lines + lifecycle_lines(block, module))
    return f"{header} {{\n{body}}}\n"


def files(module: Module, prefix: str = "") -> dict[str, str]:
    parts = ['variable "given" {\n  default = "root"\n}\n']
    parts += [block_text(block, module) for block in module.blocks]
    for name, expression in module.outputs.items():
        value = expression_text(expression, None, module)
        parts.append(f'output "{name}" {{\n  value = {value}\n}}\n')
    written = {f"{prefix}main.tf": "\n".join(parts + module.statements)}
    for block in module.blocks:
        if block.module:
            written |= files(block.module, f"{prefix}{block.module.folder}/")
    return written
