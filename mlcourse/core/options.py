"""Name an option in a message as its reader would type it: in Python, or on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

ON_COMMAND_LINE = ContextVar("on the command line", default=False)
FLAGS = {"lam": "lambda"}  # where the flag is not the argument's name


@contextmanager
def commandLine() -> Iterator[None]:
    """Word the messages for the command line."""
    token = ON_COMMAND_LINE.set(True)
    try:
        yield
    finally:
        ON_COMMAND_LINE.reset(token)


def optionName(name: str) -> str:
    """The bare name, such as lam or --lambda."""
    return "--" + FLAGS.get(name, name).replace("_", "-") if ON_COMMAND_LINE.get() else name


def option(name: str, value: object = None) -> str:
    """The option with a value, or ready for one: skip_bad=True or --skip-bad."""
    if not ON_COMMAND_LINE.get():
        return f"{name}=" if value is None else f"{name}={value!r}"
    if value is False:
        return optionName(f"no_{name}")
    if value is None or value is True:
        return optionName(name)
    plain = not isinstance(value, str) or value.replace("_", "").isalnum()
    return f"{optionName(name)} {value}" if plain else f'{optionName(name)} "{value}"'
