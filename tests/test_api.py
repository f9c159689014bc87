"""The public names and signatures, which may grow but never break."""

import enum
import importlib
import inspect
import re
import subprocess
import sys

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire._cli import _parser

from .helpers import DATA, ROOT

EXTRAS = ["analysis", "session", "stats", "testing", "ui"]
MODULES = {"core": cs} | {
    name: importlib.import_module(f"clock_solitaire.{name}") for name in EXTRAS
}
BUILT_BY_THE_LIBRARY = {"Game", "Result"}


def default(value):
    if value in (cs.Rules(), ui.Theme()):
        return f"{type(value).__name__}()"
    return getattr(value, "__name__", repr(value))


def signature(function):
    parameters = [
        each.replace(annotation=each.empty)
        if each.default is each.empty
        else each.replace(annotation=each.empty, default=default(each.default))
        for each in inspect.signature(function).parameters.values()
    ]
    return re.sub("['\"]", "", str(inspect.Signature(parameters)))


def lines(name, thing):
    if inspect.isfunction(thing):
        yield name + signature(thing)
    elif not inspect.isclass(thing):
        yield name
    elif issubclass(thing, Exception):
        yield f"{name} < {', '.join(base.__name__ for base in thing.__bases__)}"
    else:
        plain = issubclass(thing, enum.Enum) or thing.__name__ in BUILT_BY_THE_LIBRARY
        yield name if plain else name + signature(thing)
        for key in vars(thing).keys() | getattr(thing, "__members__", {}).keys():
            member = getattr(thing, key, None)
            if isinstance(member, enum.Enum):
                yield f"{name}.{key} = {member.value!r}"
            elif not key.startswith("_"):
                yield f"{name}.{key}" + (signature(member) if inspect.isroutine(member) else "")


def public_api():
    for prefix, module in MODULES.items():
        for name in module.__all__:
            yield from lines(f"{prefix}.{name}", getattr(module, name))
    yield from (f"ui.ENGLISH[{key!r}]" for key in ui.ENGLISH)
    for command, parser in _parser()._subparsers._group_actions[0].choices.items():
        yield from (f"{command} {flag}" for flag in parser._option_string_actions)


def test_the_public_api_is_the_pinned_one():
    assert sorted(public_api()) == (DATA / "api.txt").read_text().splitlines()


def test_the_reference_lists_exactly_the_public_names():
    for page, module in MODULES.items():
        text = (ROOT / "docs" / "reference" / f"{page}.rst").read_text("utf-8")
        listed = re.findall(
            r"^\.\. (?:auto(?:function|class|exception)|type|data):: (\w+)", text, re.M
        )
        assert sorted(listed) == sorted(module.__all__)


def test_importing_the_core_loads_no_extra_and_no_library_but_attrs():
    code = (
        "import sys; old = set(sys.modules); import clock_solitaire; print(*set(sys.modules) - old)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {f"clock_solitaire.{name}" for name in EXTRAS}.intersection(loaded)
    libraries = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert libraries == {"attr", "attrs", "clock_solitaire"}
