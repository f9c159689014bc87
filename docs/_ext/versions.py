"""Marks each name and argument with ``versionadded``, from the record of each release's API."""

import re
from pathlib import Path
from typing import Any

_RECORDS = sorted((Path(__file__).parents[2] / "tests" / "data").glob("api-*.txt"))


def _names(path: Path) -> set[str]:
    """Every name of a release, with each argument as if it were a member."""
    names = set()
    for line in path.read_text("utf-8").splitlines():
        name = re.split(r"[ (]", line)[0]
        names |= {name, *(f"{name}.{each}" for each in re.findall(r"[(,] ?(\w+)(?=[=,)])", line))}
    return names


RELEASES = {path.stem.removeprefix("api-"): _names(path) for path in _RECORDS}
FIRST, *_, LATEST = RELEASES


def _since(name: str) -> str:
    return next((release for release, names in RELEASES.items() if name in names), LATEST)


def mark(app: Any, what: str, name: str, thing: Any, options: Any, lines: list[str]) -> None:
    if what == "module":
        return
    path = name.split(".")[1:]
    name = ".".join(
        path if path[0] in {n.split(".")[0] for n in RELEASES[LATEST]} else ["core", *path]
    )
    owner = name.rpartition(".")[0]
    if _since(name) != FIRST:
        if "." not in owner or _since(owner) != _since(name):
            lines += ["", f".. versionadded:: {_since(name)}", ""]
    elif what in ("function", "method"):
        for each in sorted(RELEASES[LATEST] - RELEASES[FIRST]):
            if each.startswith(f"{name}."):
                argument = each.removeprefix(f"{name}.")
                lines += [
                    "",
                    f".. versionadded:: {_since(each)}",
                    f"   The *{argument}* argument.",
                    "",
                ]


def setup(app: Any) -> None:
    app.connect("autodoc-process-docstring", mark)
