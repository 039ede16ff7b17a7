"""One plain sentence for each step of any function."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.grid import Grid
from ..core.notation import path_text
from ..core.position import Position
from ..search.tree import Tree
from ..sheets.wording import counted, shortened
from .recording import Event, Run, Variables
from .snapshot import is_path, value_text

LONGEST_LABEL = 24
LONGEST_VALUE = 80
MOST_NAMES = 4
OURS = (Position, Grid, Tree)  # their text says what they are


class Words(NamedTuple):
    """A step's title, if it has one, and its sentence."""

    title: str
    sentence: str


def brief(value: Any) -> str:
    """Return a value as it reads in a sentence."""
    return shortened(value_text(value, 3), LONGEST_VALUE)


def call_label(run: Run) -> str:
    """Return a call in short: "fib(5)"."""
    arguments = ", ".join(brief(value) for _, value in _telling_arguments(run))
    return f"{run.source.name}({shortened(arguments, LONGEST_LABEL)})"


def call_text(run: Run) -> str:
    """Return a call with its arguments by name, if it has several: "power(base=2, n=5)"."""
    pairs = _telling_arguments(run)
    arguments = [
        brief(value) if len(pairs) == 1 or isinstance(value, OURS) else f"{name}={brief(value)}"
        for name, value in pairs
    ]
    return f"{run.source.name}({', '.join(arguments)})"


def _telling_arguments(run: Run) -> list[tuple[str, Any]]:
    return [pair for pair in run.arguments.items() if pair[0] != "self" and not callable(pair[1])]


def result_text(ending: Event) -> str:
    """Return how a call ended, to go under its node."""
    if ending.kind == "raise":
        return shortened(ending.detail, LONGEST_LABEL)
    if isinstance(ending.detail, Grid):
        return "→ a grid"
    return "→ " + shortened(brief(ending.detail), LONGEST_LABEL // 2)


def changed_names(event: Event) -> list[str]:
    """Return the variables that this event set."""
    after, before = event.variables, event.before
    if after is before:
        return []
    return [name for name in after if name not in before or after[name] is not before[name]]


def plain_words(events: Sequence[Event], step: int) -> Words:
    """Return what a step did, knowing nothing of what the function is for."""
    event = events[step]
    run = event.run
    if event.kind == "line":
        return Words("", _line_sentence(event))
    if event.kind == "call":
        caller = f"{call_label(run.parent)} calls" if run.parent else "It starts with"
        return Words("Call", f"{caller} {call_text(run)}.")
    if event.kind == "return":
        return return_words(events, run, call_label(run))
    if event.kind == "yield":
        return Words("Yield", f"{call_label(run)} yields {brief(event.detail)}.")
    if event.kind == "raise":
        return Words("Error", f"{call_label(run)} ends by raising {event.detail}.")
    return Words("Stopped", event.detail)


def return_words(events: Sequence[Event], run: Run, name: str) -> Words:
    """Return what a call, known as `name`, has returned."""
    returns = f"{name} returns {brief(run.value)}"
    if run.value is None and events[run.end].statement.kind not in ("return", "if"):
        returns = f"{name} ends without a return, so it gives None"
    if run.children or not run.is_recursive:
        values = [brief(child.value) for child in run.children if child.has_returned]
        if not 0 < len(values) <= 9 or sum(map(len, values)) > LONGEST_VALUE:
            calls = f", after {counted(len(run.children), 'call')}" if run.children else ""
            return Words("Return", f"{returns}{calls}.")
        return Words("Return", f"{returns}, having got {', '.join(values)} from below.")
    test = events[run.end - 1]
    if test.kind == "line" and test.statement.kind == "if" and test.detail in test.statement.body:
        return Words("Base case", f"“{test.statement.quote}” is true, so {returns}.")
    return Words("Base case", f"{returns}, with no further call.")


def _line_sentence(event: Event) -> str:
    statement = event.statement
    if isinstance(event.detail, type):
        return f"“{statement.quote}” raises {event.detail.__name__}."
    goes_in = event.detail in statement.body
    if statement.body and statement.kind in ("if", "while"):
        verdict = f"“{statement.quote}” is {'true' if goes_in else 'false'}"
        return verdict + _with_values(statement.names, event.variables)
    if statement.body and statement.kind == "for":
        if not goes_in:
            return "The loop has no items left."
        return f"The loop takes {_listed([_now(name, event) for name in statement.names])}."
    if statement.kind == "def":
        return f"Defines {statement.quote}."
    if statement.kind in ("break", "continue"):
        return "Leaves the loop." if statement.kind == "break" else "Goes on to the next round."
    if names := changed_names(event):
        return f"Now {_listed([_change(name, event) for name in names])}."
    if kept := [name for name in statement.names if name in event.variables]:
        return f"{_listed([f'{name} stays {brief(event.variables[name])}' for name in kept])}."
    if event.printed:
        return f"Prints {brief(event.printed.rstrip())}."
    return f"Runs “{statement.quote}”." if statement.quote else f"Runs line {statement.first}."


def _with_values(names: Sequence[str], variables: Variables) -> str:
    facts = [
        f"{name} = {text}"
        for name in names
        if name in variables and len(text := brief(variables[name])) < 30 and text[0] != "<"
    ]
    return f", with {_listed(facts)}." if facts else "."


def _now(name: str, event: Event) -> str:
    if name not in event.variables:  # a global
        return f"the next {name}"
    value = event.variables[name]
    if type(value) is tuple and _is_a_move(value, event.run):
        return f"{name} = {brief(value)}, which is {path_text(value)}"
    return f"{name} = {brief(value)}"


def _is_a_move(value: tuple[Any, ...], run: Run) -> bool:
    positions = (each for each in run.arguments.values() if isinstance(each, Position))
    return is_path(value) and any(value in position.legal_moves for position in positions)


def _change(name: str, event: Event) -> str:
    was = event.before.get(name)
    return _now(name, event) + (f" (it was {brief(was)})" if isinstance(was, int | float) else "")


def _listed(items: list[str]) -> str:
    if len(items) > MOST_NAMES:
        items = [*items[: MOST_NAMES - 1], f"{len(items) - MOST_NAMES + 1} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]])) or "its next item"
