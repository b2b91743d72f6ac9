"""A recursive map over nested frozen dataclasses."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from rules.core.text import Text

T = TypeVar("T")


def deep_map(value: T, change: Callable[[Any], Any]) -> T:
    """Return a copy of `value` with `change` applied to each dataclass in it, inner ones first.

    A dataclass or tuple in which nothing changes stays the same object.
    """
    result: Any = value
    if isinstance(value, Text):
        result = change(value)
    elif isinstance(value, tuple) and value:
        members = tuple(deep_map(each, change) for each in value)
        result = value if members == value else members
    elif isinstance(value, dict) and value:
        result = {key: deep_map(each, change) for key, each in value.items()}
    elif names := getattr(value, "__dataclass_fields__", None):
        changed = _changed_fields({name: getattr(value, name) for name in names}, change)
        result = change(replace(result, **changed) if changed else value)
    return result  # type: ignore[no-any-return]


def _changed_fields(fields: Mapping[str, Any], change: Callable[[Any], Any]) -> dict[str, Any]:
    inner = ((name, old, deep_map(old, change)) for name, old in fields.items() if old)
    return {name: new for name, old, new in inner if new is not old}
