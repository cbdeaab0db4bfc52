"""What a case holds. It is made without asking planlab or Terraform."""

from dataclasses import dataclass, field

Files = dict[str, str]

# By address, the thing that the object there stands for, such as "volume ash".
Roles = dict[str, str]


@dataclass
class Environment:
    """One state, and what Terraform is run with for it."""

    name: str
    # Both are relative: the root module to the case, and the state to the root module.
    root: str = "."
    state: str = "terraform.tfstate"
    workspace: str = "default"
    var_file: str | None = None
    # The TF_VAR_ variables, at the apply and after the edit.
    exported_before: dict[str, str] = field(default_factory=dict)
    exported: dict[str, str] = field(default_factory=dict)
    roles_before: Roles = field(default_factory=dict)
    # It also has the addresses that a migration to for_each would give.
    roles: Roles = field(default_factory=dict)


@dataclass
class Step:
    """One run of planlab, in a root module."""

    root: str
    arguments: list[str]
    exported: dict[str, str] = field(default_factory=dict)


@dataclass
class Case:
    kinds: list[str]
    before: Files
    edited: Files
    environments: list[Environment]
    steps: list[Step]
    # Whether planlab is given every input, and something tells apart the objects that move.
    is_repairable: bool
    # Whether planlab gets a copy of the state, and no sign of the workspace that it is from.
    hides_workspace: bool = False
