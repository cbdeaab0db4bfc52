"""Cases about blocks that are written one by one, and then renamed, gathered or replaced."""

from dataclasses import dataclass, replace
from random import Random

from .case import Case, Environment, Files, Roles, Step
from .lists import block

OLD_NAMES = "first second third primary spare legacy".split()
NEW_NAMES = "orders mail web search cache queue audit".split()
ENGINES = "postgres mysql redis kafka mongo sqlite influx".split()


@dataclass(frozen=True)
class Thing:
    role: str
    # Of its block, or its key where the blocks are gathered into one.
    name: str
    settings: str
    team: str = "shop"

    @property
    def value(self) -> str:
        return f'{{ {self.settings}, team = "{self.team}" }}'


@dataclass(frozen=True)
class Version:
    things: list[Thing]
    # "separate", "gathered" under one for_each, or each in a "module" call of its own.
    layout: str
    # Whether each thing's id is held by another object, which stays where it is.
    is_referred_to: bool

    def address(self, thing: Thing) -> str:
        return {
            "separate": f"terraform_data.{thing.name}",
            "gathered": f'terraform_data.store["{thing.name}"]',
            "module": f"module.{thing.name}.terraform_data.this",
        }[self.layout]

    def files(self) -> Files:
        text, modules = "", {}
        if self.layout == "gathered":
            members = [f"  {thing.name} = {thing.value}" for thing in self.things]
            lines = ["for_each = {", *members, "}", "input = each.value"]
            text = block('resource "terraform_data" "store"', *lines)
        elif self.layout == "module":
            modules["store/main.tf"] = (
                'variable "settings" {}\n\n'
                + block('resource "terraform_data" "this"', "input = var.settings")
                + 'output "id" { value = terraform_data.this.id }\n'
            )
        for thing in self.things:
            owner = self.address(thing)
            if self.layout == "separate":
                text += block(f'resource "terraform_data" "{thing.name}"', f"input = {thing.value}")
            elif self.layout == "module":
                owner = f"module.{thing.name}"
                lines = ['source = "./store"', f"settings = {thing.value}"]
                text += block(f'module "{thing.name}"', *lines)
            if self.is_referred_to:
                header = f'resource "terraform_data" "user_{thing.role}"'
                text += block(header, f"triggers_replace = {owner}.id")
        return {"main.tf": text} | modules

    def roles(self) -> Roles:
        users = [f"terraform_data.user_{thing.role}" for thing in self.things]
        own = {self.address(thing): thing.role for thing in self.things}
        return own | {user: user for user in users if self.is_referred_to}


def case(random: Random) -> Case:
    count, look = random.randint(1, 3), random.choice(["named", "unnamed", "identical"])
    engines, sizes = random.sample(ENGINES, count + 1), random.sample(range(10, 500), count + 1)

    def settings(number: int) -> str:
        if look == "identical":
            return 'zone = "a"'
        name = f'name = "{engines[number]}-main", ' if look == "named" else ""
        return f'{name}engine = "{engines[number]}", size = {sizes[number]}, zone = "a"'

    old_names, new_names = random.sample(OLD_NAMES, count), random.sample(NEW_NAMES, count)
    things = [Thing(f"n{at}", old_names[at], settings(at)) for at in range(count)]
    layouts = ["separate", "separate", "gathered", "module"]
    before = Version(things, random.choice(layouts), random.random() < 0.5)
    kinds = ["moves", "single-blocks", "rename", look]

    things = [replace(thing, name=name) for thing, name in zip(things, new_names, strict=True)]
    if random.random() < 0.35:
        kinds.append("edit")
        things = [replace(thing, team="billing") for thing in things]
    # A new object that is the same as the old one in every way would be no other object.
    if look != "identical" and random.random() < 0.3:
        kinds.append("other-member")
        things[0] = Thing("new", things[0].name, settings(count), things[0].team)
    random.shuffle(things)
    after = Version(things, random.choice(layouts), before.is_referred_to)
    if "module" in (before.layout, after.layout):
        kinds.append("module")

    are_told_apart = look != "identical" or count == 1 or before.is_referred_to
    return Case(
        kinds,
        before.files(),
        after.files(),
        [Environment("default", roles_before=before.roles(), roles=after.roles())],
        [Step(".", ["moves", "."])],
        is_repairable=are_told_apart,
    )
