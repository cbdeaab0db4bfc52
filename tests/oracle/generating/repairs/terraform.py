"""Real Terraform's part: the states that a case starts from, and what a plan does to each object.

Each answer is kept on disk under a hash of its question, so a second run asks only what is new.
"""

import hashlib
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from .case import Case, Environment, Files

HOME = Path(os.environ.get("PLANLAB_ORACLE", Path.home() / ".cache/planlab-oracle"))
CACHE = HOME / "repairs"

# By object id, the address at which a plan leaves the object, or None if it destroys it.
Fates = dict[str, str | None]

# For each environment by name. Text in place of the fates says why Terraform refused.
Plans = dict[str, Fates | str]


def write(folder: Path, files: Files) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def cached(question: object, answer: Callable[[Path], Any]) -> Any:
    """`answer` gets an empty folder to work in."""
    path = CACHE / hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()
    if not path.exists():
        with tempfile.TemporaryDirectory() as scratch:
            text = json.dumps(answer(Path(scratch)))
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=CACHE, delete=False) as staged:
            staged.write(text)
        Path(staged.name).replace(path)
    return json.loads(path.read_text())


def shell(folder: Path, words: list[str], env: dict[str, str]) -> subprocess.CompletedProcess[str]:
    settings = {
        "PATH": f"{HOME / 'conda/bin'}:{os.environ['PATH']}",
        "TF_CLI_CONFIG_FILE": os.devnull,
        "TF_INPUT": "0",
        "CHECKPOINT_DISABLE": "1",
    }
    return subprocess.run(
        words,
        cwd=folder,
        env=settings | env,
        text=True,
        capture_output=True,
        timeout=400,
        stdin=subprocess.DEVNULL,
    )


def install_modules(root: Path) -> None:
    if 'module "' in (root / "main.tf").read_text():
        shell(root, ["terraform", "get"], {})


def run(
    folder: Path, environment: Environment, exported: dict[str, str], *words: str
) -> subprocess.CompletedProcess[str]:
    root, flags = folder / environment.root, []
    install_modules(root)
    if environment.var_file:
        flags.append(f"-var-file={environment.var_file}")
    if not environment.state.endswith("terraform.tfstate"):
        flags.append(f"-state={environment.state}")
    (root / environment.state).parent.mkdir(parents=True, exist_ok=True)
    env = exported | {"TF_WORKSPACE": environment.workspace}
    return shell(root, ["terraform", *words, *flags], env)


def state_path(environment: Environment) -> str:
    return os.path.normpath(f"{environment.root}/{environment.state}")


def applied(case: Case) -> Files:
    """The states, and the file that says which workspace is selected."""

    def apply(folder: Path) -> Files:
        write(folder, case.before)
        for each in case.environments:
            done = run(folder, each, each.exported_before, "apply", "-auto-approve", "-no-color")
            if done.returncode:
                raise RuntimeError(done.stderr)
        return {path: (folder / path).read_text() for path in map(state_path, case.environments)}

    inputs = [(state_path(each), each.var_file, each.exported_before) for each in case.environments]
    states: Files = cached(["apply", case.before, inputs], apply)
    selected = case.environments[0].workspace
    return states if selected == "default" else states | {".terraform/environment": selected}


def ids_by_address(state: str) -> dict[str, str]:
    found = {}
    for resource in json.loads(state)["resources"]:
        name = ".".join(filter(None, [resource.get("module"), resource["type"], resource["name"]]))
        for instance in resource["instances"]:
            key = f"[{json.dumps(instance['index_key'])}]" if "index_key" in instance else ""
            found[name + key] = instance["attributes"]["id"]
    return found


def plan(folder: Path, environment: Environment) -> Fates | str:
    done = run(folder, environment, environment.exported, "plan", "-json")
    messages = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    if done.returncode:
        errors = (message["@message"] for message in messages if message["@level"] == "error")
        return next(errors, done.stderr)
    ids = ids_by_address((folder / state_path(environment)).read_text())
    fates: Fates = {object_id: address for address, object_id in ids.items()}
    for change in (each["change"] for each in messages if each["type"] == "planned_change"):
        if change["action"] != "create":
            origin = change.get("previous_resource", change["resource"])["addr"]
            is_destroyed = change["action"] in ("delete", "replace", "remove")
            fates[ids[origin]] = None if is_destroyed else change["resource"]["addr"]
    return fates


def plans(case: Case, files: Files, commands: list[tuple[str, str]]) -> Plans:
    """Runs each command in its root module, and then plans every environment."""

    def plan_all(folder: Path) -> Plans:
        write(folder, files)
        for root in {root for root, _ in commands}:
            install_modules(folder / root)
        for root, command in commands:
            done = shell(folder / root, ["sh", "-c", command], {})
            if done.returncode:
                return {each.name: f"{command}: {done.stderr}" for each in case.environments}
        return {each.name: plan(folder, each) for each in case.environments}

    inputs = [asdict(each) | {"roles": None, "roles_before": None} for each in case.environments]
    code = {name: without_comments(text) for name, text in files.items()}
    answer: Plans = cached(
        ["plan", {name: text for name, text in code.items() if text}, commands, inputs], plan_all
    )
    return answer


def without_comments(text: str) -> str:
    return "\n".join(line for line in text.splitlines() if line and not line.startswith("#"))
