"""Cases about a list: shifts, renames and migrations, in one environment or two."""

import posixpath
from dataclasses import dataclass, replace
from random import Random

from . import lists
from .case import Case, Environment, Files, Step
from .lists import Design, Entry

NAMES = "ash elm oak yew fir pine birch cedar larch maple rowan hazel alder beech".split()

# For each way to keep environments apart, where the list can come from.
SOURCES = {
    "one-environment": ["local", "local", "default", "default", "tfvars", "exported", "var-file"],
    "one-workspace": ["local", "default", "by-workspace", "exported"],
    "two-workspaces": ["local", "by-workspace", "var-file"],
    "two-var-files": ["var-file"],
    "two-callers": ["local"],
}


@dataclass
class Scenario:
    """All that is drawn at random. Each pair is as applied, and as edited."""

    setup: str
    source: str
    designs: tuple[Design, Design]
    entries: dict[str, tuple[list[Entry], list[Entry]]]
    # What a list variable holds when nothing sets it.
    fallback: list[Entry]
    var_folder: str
    list_edit: str
    code_edits: list[str]
    commands: list[str]
    withheld: str | None

    @property
    def is_nameless(self) -> bool:
        """Whether the objects hold no name, and nothing with a name refers to them."""
        return self.designs[0].arguments == "identical" and not self.designs[0].has_follower

    @property
    def has_only_positions(self) -> bool:
        """Neither the state nor the code ever says which entry such an object was made for.

        So it is the same object if it keeps its index, as it would have without the rename.
        """
        return self.is_nameless and "moves" in self.commands and "keyed" not in self.code_edits


def edited_list(random: Random, entries: list[Entry], edit: str, new: Entry) -> list[Entry]:
    result, at = list(entries), random.randrange(len(entries) - 1)
    if edit in ("removal", "removal-and-addition"):
        del result[at]
    if edit == "removal-and-addition":
        result.append(new)
    elif edit == "insertion":
        result.insert(at, new)
    elif edit == "reorder":
        result.append(result.pop(at))
    elif edit == "other-member":
        result[at] = new
    return result


def edited_design(design: Design, edits: list[str]) -> Design:
    if "rename" in edits:
        design = replace(design, block="server")
    if "call-rename" in edits:
        design = replace(design, call="service")
    if "into-module" in edits:
        design = replace(design, place="inside")
    if "out-of-module" in edits:
        design = replace(design, place="root")
    if "keyed" in edits:
        design = replace(design, is_keyed=True)
    return replace(design, team="billing") if "edit" in edits else design


def draw_edits(random: Random, design: Design, setup: str) -> tuple[list[str], str, list[str]]:
    """The commands that the user runs, the edit to the list, and the edits to the code."""
    shifts = ["removal", "removal", "insertion", "reorder", "removal-and-addition"]
    label = ["edit"] if random.random() < 0.25 else []
    if design.entries == "number":
        return ["migrate"], "no-shift", label
    # Only a migration can hold a value that follows from a position.
    if design.arguments == "positional" or random.random() < 0.35:
        return ["migrate"], random.choice([*shifts, "other-member", *["no-shift"] * 4]), label
    if random.random() < 0.2:
        return ["moves"], random.choice(shifts), label
    renames = ["rename", "rename", "keyed"]
    if design.place == "root":
        renames.append("into-module")
    elif design.place == "inside" and setup != "two-callers":
        renames += ["call-rename", "out-of-module"]
    edits = sorted(set(random.choices(renames, k=random.choice([1, 1, 2]))))
    if "out-of-module" in edits and "call-rename" in edits:
        edits.remove("call-rename")
    migrates = "keyed" not in edits and setup == "one-environment" and random.random() < 0.2
    list_edit = random.choice([*shifts, "other-member", *["no-shift"] * 4])
    return (["moves", "migrate"] if migrates else ["moves"]), list_edit, edits + label


def draw(random: Random) -> Scenario:
    setup = random.choices(list(SOURCES), [50, 12, 14, 14, 10])[0]
    source = random.choice(SOURCES[setup])
    entries = random.choices(["strings", "objects", "number"], [55, 30, 15])[0]
    stage = "terraform.workspace" if "workspace" in setup else "var.stage"
    design = Design(
        entries=entries,
        arguments=random.choices(
            ["replaced", "updated", "positional", "identical"],
            [1, 1, 0, 0] if entries == "number" else [38, 38, 12, 12],
        )[0],
        place="inside"
        if setup == "two-callers"
        else random.choice(["root", "root", "root", "inside", "call"]),
        stage=stage if random.random() < (0.8 if entries == "number" else 0.4) else None,
        has_follower=random.random() < 0.4,
    )
    commands, list_edit, code_edits = draw_edits(random, design, setup)

    sizes = random.sample(range(10, 500), len(NAMES))
    new, *pool = map(Entry, random.sample(NAMES, len(NAMES)), sizes)
    first = pool[: random.randint(3, 5)]
    by_stage = {"prod": (first, edited_list(random, first, list_edit, new))}
    if setup.startswith("two"):
        second = random.choice([first, first[:2], first[1:], random.sample(pool, 3)])
        is_edited = random.random() < 0.5
        own = (second, edited_list(random, second, list_edit, new) if is_edited else second)
        is_shared = source == "local" and setup != "two-callers"
        by_stage["staging"] = by_stage["prod"] if is_shared else own

    withholdable = {
        "second-environment": setup == "two-var-files"
        or (setup == "two-callers" and commands == ["migrate"])
        or (setup == "two-workspaces" and source == "var-file"),
        "workspace": setup == "one-workspace",
        "stage": setup == "one-environment" and design.stage is not None,
        "list": source == "exported",
    }
    choices = [name for name, is_possible in withholdable.items() if is_possible]
    withheld = random.choice(choices) if choices and random.random() < 0.45 else None
    # A default that is a part of the real list looks just like an edit that removed the rest.
    fallback = random.choice([pool[-2:], pool[-len(first) :], first[:-1], first[1:]])
    return Scenario(
        setup,
        source,
        (design, edited_design(design, code_edits)),
        by_stage,
        fallback,
        random.choice(["", "env/"]),
        list_edit,
        code_edits,
        commands,
        withheld,
    )


def files(scenario: Scenario, version: int) -> Files:
    design, source = scenario.designs[version], scenario.source
    values = {
        stage: lists.literal(design, versions[version])
        for stage, versions in scenario.entries.items()
    }
    written: Files = {}
    if scenario.setup == "two-callers":
        for stage, value in values.items():
            own = replace(design, stage=design.stage and f'"{stage}"')
            written |= lists.files(own, value, f"envs/{stage}/")
        return written

    fallback = lists.literal(design, scenario.fallback)
    table = ", ".join(f"{stage} = {value}" for stage, value in values.items())
    declaration = {
        "local": f"locals {{ items = {values['prod']} }}\n",
        "by-workspace": f"locals {{\n  all = {{ default = {fallback}, {table} }}\n"
        "  items = local.all[terraform.workspace]\n}\n",
        "default": f'variable "items" {{ default = {values["prod"]} }}\n',
    }.get(source, f'variable "items" {{\n  type = any\n  default = {fallback}\n}}\n')
    if design.stage == "var.stage":
        declaration += 'variable "stage" { default = "dev" }\n'
    items = "local.items" if declaration.startswith("locals") else "var.items"
    written = lists.files(design, items) | {"variables.tf": declaration}
    for stage, value in values.items():
        if source == "tfvars":
            written["terraform.tfvars"] = f"items = {value}\n"
        elif source == "var-file":
            sets_stage = design.stage == "var.stage" and scenario.setup == "two-var-files"
            own_stage = f'stage = "{stage}"\n' if sets_stage else ""
            written[f"{scenario.var_folder}{stage}.tfvars"] = f"items = {value}\n{own_stage}"
    return written


def environment(scenario: Scenario, stage: str) -> Environment:
    found = Environment(stage)
    if "workspace" in scenario.setup:
        found.workspace, found.state = stage, f"terraform.tfstate.d/{stage}/terraform.tfstate"
    elif scenario.setup == "two-var-files":
        found.state = f"{stage}.tfstate"
    elif scenario.setup == "two-callers":
        found.root = f"envs/{stage}"
    if scenario.source == "var-file":
        found.var_file = f"{scenario.var_folder}{stage}.tfvars"
    _, edited = scenario.entries[stage]
    versions = zip(
        scenario.designs,
        scenario.entries[stage],
        (found.exported_before, found.exported),
        (found.roles_before, found.roles),
        strict=True,
    )
    for design, entries, exported, roles in versions:
        if scenario.source == "exported":
            exported["TF_VAR_items"] = lists.literal(design, entries)
        if design.stage == "var.stage" and scenario.setup == "one-environment":
            exported["TF_VAR_stage"] = stage
        if scenario.has_only_positions:
            entries = [*edited, *(Entry(f"gone-{it.name}", 0) for it in entries)][: len(entries)]
        roles.update(lists.roles(design, entries, design.stage and stage))
    return found


def flags(scenario: Scenario, first: Environment, others: list[Environment]) -> list[str]:
    """What the user passes, which is no more than planlab cannot find by itself."""
    given = ["--var-file", first.var_file] if first.var_file else []
    if scenario.withheld == "workspace":
        given += ["--state", "pulled.json"]
    elif scenario.setup == "two-var-files":
        given += ["--state", first.state]
    for other in others if scenario.withheld != "second-environment" else []:
        if scenario.setup == "two-var-files":
            given += ["--env", f"state={other.state},var-file={other.var_file}"]
        elif other.var_file:
            given += ["--env", f"workspace={other.workspace},var-file={other.var_file}"]
        elif other.root != first.root:
            given += ["--env", f"dir={posixpath.relpath(other.root, first.root)}"]
    return given


def steps(scenario: Scenario, environments: list[Environment]) -> list[Step]:
    first, *others = environments
    hidden = {"stage": "TF_VAR_stage", "list": "TF_VAR_items"}.get(scenario.withheld or "")
    exported = {name: value for name, value in first.exported.items() if name != hidden}
    given, found = flags(scenario, first, others), []
    for command in scenario.commands:
        if command == "migrate":
            block = lists.address(scenario.designs[1])
            found.append(Step(first.root, ["migrate", ".", block, "--write", *given], exported))
        elif scenario.setup == "two-callers":
            found += [Step(each.root, ["moves", "."]) for each in environments]
        else:
            found.append(Step(first.root, ["moves", ".", *given], exported))
    return found


def case(random: Random) -> Case:
    scenario = draw(random)
    design = scenario.designs[0]
    environments = [environment(scenario, stage) for stage in scenario.entries]
    needs_names = scenario.list_edit != "no-shift" or "keyed" in scenario.code_edits
    kinds = [
        *scenario.commands,
        scenario.setup,
        f"list-from-{scenario.source}",
        design.entries,
        design.arguments,
        scenario.list_edit,
        *scenario.code_edits,
        *(["module"] if design.place != "root" else []),
        *([f"withheld-{scenario.withheld}"] if scenario.withheld else []),
    ]
    return Case(
        kinds,
        files(scenario, 0),
        files(scenario, 1),
        environments,
        steps(scenario, environments),
        is_repairable=scenario.withheld is None and not (scenario.is_nameless and needs_names),
        hides_workspace=scenario.withheld == "workspace",
    )
