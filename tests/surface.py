"""The public names and signatures, as lines of text.

``python -m tests.surface > tests/data/api.txt`` writes the snapshot that a test compares them with.
"""

import enum
import importlib.util
import inspect
import re

import clock_solitaire as cs
from clock_solitaire import ui
from clock_solitaire._cli import _parser

EXTRAS = ["analysis", "notebook", "profile", "session", "stats", "stores", "testing", "ui", "web"]
# The "test" extra does not install anywidget. CI also runs these tests with it.
NOT_INSTALLED = () if importlib.util.find_spec("anywidget") else ("notebook",)
MODULES = {"core": cs} | {
    name: importlib.import_module(f"clock_solitaire.{name}")
    for name in EXTRAS
    if name not in NOT_INSTALLED
}
BUILT_BY_THE_LIBRARY = {"Game", "Phrase", "Result"}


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


def plain_attributes(kind):
    """Those that a class only declares, or sets on its instances, such as ``Session.notes``."""
    assigned = re.findall(r"self\.(\w+)(?::.*)? = ", inspect.getsource(kind))
    return [*inspect.get_annotations(kind), *assigned]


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
        for key in {*vars(thing), *getattr(thing, "__members__", {}), *plain_attributes(thing)}:
            member = getattr(thing, key, None)
            if isinstance(member, enum.Enum):
                yield f"{name}.{key} = {member.value!r}"
            elif not key.startswith("_"):
                is_method = inspect.isroutine(member) and callable(member)
                yield f"{name}.{key}" + (signature(member) if is_method else "")


def surface():
    for prefix, module in MODULES.items():
        for name in module.__all__:
            yield from lines(f"{prefix}.{name}", getattr(module, name))
    yield from (f"ui.ENGLISH[{key!r}]" for key in ui.ENGLISH)
    for command, parser in _parser()._subparsers._group_actions[0].choices.items():
        yield from (f"{command} {flag}" for flag in parser._option_string_actions)


if __name__ == "__main__":
    assert not NOT_INSTALLED, "the snapshot needs every extra: install anywidget"
    print(*sorted(surface()), sep="\n")
