"""Runs planlab on a case as its user would, and judges the repair by what Terraform then plans."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import terraform
from .case import Case, Environment, Files
from .terraform import Fates, Plans

STATE_COMMAND = re.compile(r"^(?:TF_WORKSPACE=\S+ )?terraform (?:-chdir=\S+ )?state mv .*", re.M)


@dataclass
class Repair:
    # What planlab saw, and the .tf files as it left them.
    given: Files
    code: Files
    # Each with the root module that it is run in.
    commands: list[tuple[str, str]]
    transcript: str


@dataclass
class Judgement:
    # Where the repair does worse than no repair.
    harms: list[str]
    # Where an object does not end at its right address.
    misses: list[str]
    # Whether there was anything to put right.
    is_needed: bool
    plans: Plans


def repair(binary: Path, case: Case, states: Files, folder: Path) -> Repair:
    if case.hides_workspace:
        states = {"pulled.json": states[case.environments[0].state]}
    # planlab looks for other callers of a module as far as the top of the repository.
    given = case.edited | states | {".git/HEAD": ""}
    terraform.write(folder, given)
    commands, transcript = [], ""
    for step in case.steps:
        done = subprocess.run(
            [binary, *step.arguments],
            cwd=folder / step.root,
            env={"PATH": os.environ["PATH"]} | step.exported,
            text=True,
            capture_output=True,
            timeout=120,
        )
        if done.returncode not in (0, 1, 2):
            raise RuntimeError(f"planlab crashed in {folder}\n{done.stderr}")
        exported = "".join(f"{name}='{value}' " for name, value in step.exported.items())
        transcript += f"$ cd {step.root}; {exported}planlab {' '.join(step.arguments)}\n"
        transcript += f"{done.stdout}{done.stderr}\n"
        if done.returncode == 0:
            commands += [(step.root, line) for line in STATE_COMMAND.findall(done.stderr)]
            if step.arguments[0] == "moves" and done.stdout:
                (folder / step.root / "moved.tf").write_text(done.stdout)
    code = {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.tf")}
    return Repair(given, code, commands, transcript)


def outcomes(environment: Environment, state: str, fates: Fates) -> dict[str, str | None]:
    """By the role that each object had, the one that it ends in, or None if it is destroyed."""
    found = {}
    for address, object_id in terraform.ids_by_address(state).items():
        end = fates[object_id]
        found[environment.roles_before[address]] = end and environment.roles.get(end, end)
    return found


def judge(case: Case, states: Files, made: Repair) -> Judgement:
    without = terraform.plans(case, case.edited | states, [])
    plans = terraform.plans(case, case.edited | made.code | states, made.commands)
    is_migration = case.steps[-1].arguments[0] == "migrate"
    judgement = Judgement([], [], is_migration, plans)
    if is_migration and not any("for_each" in text for text in made.code.values()):
        judgement.misses.append("the block still has count")
    for each in case.environments:
        unrepaired, repaired = without[each.name], plans[each.name]
        if isinstance(unrepaired, str):
            raise RuntimeError(f"the edit does not plan: {unrepaired}")
        if isinstance(repaired, str):
            judgement.harms.append(f"{each.name}: Terraform refuses: {repaired}")
            continue
        state = states[terraform.state_path(each)]
        otherwise = outcomes(each, state, unrepaired)
        for role, end in outcomes(each, state, repaired).items():
            is_wanted = role in each.roles.values()
            judgement.is_needed |= is_wanted and otherwise[role] != role
            told = f"{each.name}: {role} " + (f"becomes {end}" if end else "is destroyed")
            if end not in (role, otherwise[role]) and (is_wanted or end is not None):
                judgement.harms.append(told)
            elif is_wanted and end != role:
                judgement.misses.append(told)
    return judgement
