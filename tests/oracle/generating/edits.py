"""Edits of the kinds that people make, each changing one block of a module in place."""

from collections.abc import Callable
from random import Random

from . import configurations
from .model import Block, Expression, Module

Edit = Callable[[Random, Module, Block], None]


def moved(module: Module, source: str, destination: str) -> None:
    module.statements.append(f"moved {{\n  from = {source}\n  to   = {destination}\n}}\n")


def earlier(module: Module, block: Block) -> list[Block]:
    return module.blocks[: module.blocks.index(block)]


def change_names(random: Random, _module: Module, block: Block) -> None:
    unused = [name for name in configurations.NAMES if name not in block.names]
    kind = random.random()
    if kind < 0.5 and block.names:
        block.names.remove(random.choice(block.names))
    elif kind < 0.8 and unused:
        block.names.insert(random.randint(0, len(block.names)), random.choice(unused))
    else:
        random.shuffle(block.names)


def change_argument(random: Random, module: Module, block: Block) -> None:
    name = "given" if block.module else random.choice(["input", "triggers_replace"])
    block.arguments[name] = configurations.expression(random, earlier(module, block))


def change_repeat(random: Random, module: Module, block: Block) -> None:
    old_keys = block.keys
    block.repeat = random.choice([kind for kind in configurations.REPEATS if kind != block.repeat])
    new_keys = random.sample(block.keys, len(block.keys)) if random.random() < 0.3 else block.keys
    share_moved = random.choice([0, 0.7, 1])
    for old, new in zip(old_keys, new_keys, strict=False):
        if random.random() < share_moved:
            moved(module, block.address + old, block.address + new)


def rename(random: Random, module: Module, block: Block) -> None:
    old = block.address
    block.name += "_new"
    kind = random.random()
    if kind < 0.5:
        moved(module, old, block.address)
    elif kind < 0.65:
        moved(module, f"{old}_between", block.address)
        moved(module, old, f"{old}_between")
    elif kind < 0.8 and block.keys:
        moved(module, old + random.choice(block.keys), block.address + random.choice(block.keys))
    elif kind < 0.87:
        moved(module, old, f"{old}_mistyped")


def stray_move(random: Random, module: Module, block: Block) -> None:
    keys = ["", "[0]", "[1]", "[2]", '["ash"]', '["oak"]']
    moved(module, block.address + random.choice(keys), block.address + random.choice(keys))


def move_into_module(random: Random, module: Module, block: Block) -> None:
    inner = Block(block.name, block.repeat, block.names, {}, block.module)
    inner.arguments = {name: e for name, e in block.arguments.items() if not e.reads}
    call = Block(f"{block.name}_home", random.choice(configurations.REPEATS), ["ash"], {})
    call.module = Module(call.name, [inner], {"result": Expression('"inside"')})
    module.blocks[module.blocks.index(block)] = call
    if random.random() < 0.85:
        moved(module, block.address, f"{call.address}{call.keys[0]}.{block.address}")


def move_out_of_module(random: Random, module: Module, block: Block) -> None:
    if block.module and block.keys and block.module.blocks:
        inner = block.module.blocks.pop()
        source = f"{block.address}{random.choice(block.keys)}.{inner.address}"
        inner.name += "_outside"
        if all(other.name != inner.name for other in module.blocks):
            module.blocks.append(inner)
            moved(module, source, inner.address)


def remove(random: Random, module: Module, block: Block) -> None:
    module.blocks.remove(block)
    if random.random() < 0.5:
        destroy = random.choice(["true", "false", "false"])
        lifecycle = f"  lifecycle {{\n    destroy = {destroy}\n  }}\n"
        module.statements.append(f"removed {{\n  from = {block.address}\n{lifecycle}}}\n")


def add(random: Random, module: Module, _block: Block) -> None:
    name = f"added{random.randrange(1000)}"
    module.blocks.append(configurations.block(random, name, list(module.blocks), depth=1))


def change_lifecycle(random: Random, module: Module, block: Block) -> None:
    if not block.module:
        configurations.lifecycle(random, block, earlier(module, block))
    change_argument(random, module, block)


EDITS: dict[Edit, int] = {
    change_names: 5,
    change_argument: 5,
    change_repeat: 4,
    rename: 4,
    stray_move: 1,
    move_into_module: 2,
    move_out_of_module: 2,
    remove: 2,
    add: 1,
    change_lifecycle: 4,
}


def edit(random: Random, root: Module) -> str:
    """Makes one edit somewhere in the tree, and names it."""
    places = [(module, block) for module in root.tree() for block in module.blocks]
    if not places:
        return "nothing"
    chosen = random.choices(list(EDITS), list(EDITS.values()))[0]
    chosen(random, *random.choice(places))
    return chosen.__name__


def some_address(random: Random, module: Module, instance: bool) -> str:
    """A managed instance or, unless one is asked for, perhaps a whole block."""
    if not module.blocks:
        return "terraform_data.none"
    block = random.choice(module.blocks)
    if not block.keys or (not instance and random.random() < 0.5):
        return "terraform_data.none" if instance else block.address
    address = block.address + random.choice(block.keys)
    return f"{address}.{some_address(random, block.module, instance)}" if block.module else address


def flags(random: Random, root: Module) -> list[str]:
    replace = f"-replace={some_address(random, root, instance=True)}"
    target = f"-target={some_address(random, root, instance=False)}"
    choices = [[], [replace], [target], ["-destroy"], ["-destroy", target], ["-refresh-only"]]
    return random.choices(choices, [70, 9, 10, 4, 4, 3])[0]
