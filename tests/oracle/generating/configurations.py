"""Draws a configuration. A block refers only to those before it, so there are no cycles."""

from random import Random

from .model import Block, Expression, Module, Read, Repeat

NAMES = ["ash", "beech", "cedar", "elm", "fir", "oak"]
REPEATS: list[Repeat] = ["single", "count", "for_each"]

PLAIN = [
    '"fixed"',
    '"changed"',
    "{own}",
    "{own}",
    "{given}",
    "null",
    "[{own}, 1, true]",
    'toset([{own}, "ash"])',
    "{{ name = {own}, size = 1 }}",
    "{{ name = {own}, size = 2, extra = [] }}",
    'tomap({{ name = {own}, team = "a" }})',
    'tomap({{ team = "b" }})',
    '"line\\n${{{own}}}\\n"',
    "jsonencode({{ name = {own}, ports = [80] }})",
]
SECRET = ["sensitive({own})", "{{ name = sensitive({own}), size = 1 }}"]
READING = [
    "{0}",
    "{0}",
    "[{own}, {0}]",
    "{{ name = {own}, link = {0} }}",
    '"id-${{jsonencode({0})}}"',
    "{0} == null ? 0 : 1",
    "length(flatten([{0}]))",
    'try(({0})[0], "none")',
]
IGNORED = ["all", "[input]", "[triggers_replace]", "[input.name]", '[input["name"]]', "[input[0]]"]


def read(random: Random, blocks: list[Block]) -> Read:
    attribute = random.choice(["id", "id", "input", "output"])
    return Read(random.choice(blocks), attribute, random.randrange(4))


def expression(random: Random, earlier: list[Block]) -> Expression:
    if earlier and random.random() < 0.5:
        return Expression(random.choice(READING), [read(random, earlier)])
    return Expression(random.choice(SECRET if random.random() < 0.05 else PLAIN))


def lifecycle(random: Random, block: Block, earlier: list[Block]) -> None:
    resources = [other for other in earlier if not other.module]
    kind = random.random()
    if kind < 0.35:
        block.lifecycle["create_before_destroy"] = "true"
    elif kind < 0.65:
        block.lifecycle["ignore_changes"] = random.choice(IGNORED)
    elif kind < 0.7:
        block.lifecycle["prevent_destroy"] = "true"
    elif resources:
        block.triggered_by = read(random, resources)


def block(random: Random, name: str, earlier: list[Block], depth: int) -> Block:
    drawn = Block(name, random.choice(REPEATS), random.sample(NAMES, random.randint(1, 3)), {})
    if depth < 2 and random.random() < 0.3:
        drawn.module = module(random, name, depth + 1)
        drawn.arguments["given"] = expression(random, earlier)
    else:
        for argument in ("input", "triggers_replace"):
            if random.random() < 0.75:
                drawn.arguments[argument] = expression(random, earlier)
        if random.random() < 0.45:
            lifecycle(random, drawn, earlier)
    if earlier and random.random() < 0.15:
        drawn.depends_on.append(random.choice(earlier))
    return drawn


def module(random: Random, folder: str = "", depth: int = 0) -> Module:
    drawn = Module(folder)
    for name in ["db", "app", "web", "dns"][
        : random.randint(1, 2) if depth else random.randint(2, 4)
    ]:
        drawn.blocks.append(block(random, name, list(drawn.blocks), depth))
    if depth or random.random() < 0.5:
        source = Read(
            random.choice(drawn.blocks), random.choice(["id", "output"]), random.randrange(4)
        )
        drawn.outputs["result"] = Expression("{0}", [source])
    return drawn
