"""`rules` values as JSON, for the database and for files."""

from collections.abc import Callable
from decimal import Context
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema

from charsheet.formats import older_play_state
from rules.character import PlayState
from rules.core.refusals import Refusal

T = TypeVar("T")

_DIGITS = Context(prec=60, Emin=-100, Emax=100, traps=[])
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
_validator: Callable[[Any], SchemaValidator] = cache(
    lambda kind: SchemaValidator(_limit_schema(_adapter(kind).core_schema))
)


def dump(value: object, *, defaults: bool = False) -> Any:
    """Return a `rules` value as JSON data, leaving out default fields unless `defaults`."""
    adapter = _adapter(type(value))
    return adapter.dump_python(value, mode="json", exclude_defaults=not defaults)


def load(kind: type[T], data: object) -> T:
    """Build a `kind` from JSON data, or raise a Refusal that names the first bad field."""
    try:
        value: T = _validator(kind).validate_python(data, extra="forbid")
    except ValidationError as error:
        raise _to_refusal(error) from error
    return value


def _limit_schema(schema: Any) -> Any:
    """Make a schema stop at a list's first fault, and round numbers such as "1e-99999999".

    It also takes play state in its older form.
    """
    if isinstance(schema, list):
        return [_limit_schema(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    match schema.get("type"):
        case "decimal":
            return core_schema.no_info_after_validator_function(_DIGITS.create_decimal, schema)
        case "list" | "tuple" | "dict":
            schema = {**schema, "fail_fast": True}
        case "dataclass" if schema["cls"] is PlayState:
            inner = {key: _limit_schema(each) for key, each in schema.items() if key != "ref"}
            return core_schema.no_info_before_validator_function(
                older_play_state.upgrade, inner, ref=schema.get("ref")
            )
    return {key: _limit_schema(each) for key, each in schema.items()}


def _to_refusal(error: ValidationError) -> Refusal:
    errors = error.errors()
    # A bonus is tried as each kind in turn: skip the kinds that its "to" rules out.
    other_kinds = [each["loc"][:-1] for each in errors if each["loc"][-1:] == ("to",)]
    telling = (e for e in errors if not any(e["loc"][: len(k)] == k for k in other_kinds))
    first = next(telling, errors[0])
    field = ".".join(str(step) for step in first["loc"])[:200]
    context = first.get("ctx", {})
    if isinstance(context.get("error"), Refusal):
        return Refusal("field_refused", field=field, reason=context["error"])
    match first["type"]:
        case "missing":
            return Refusal("field_missing", field=field)
        case "unexpected_keyword_argument":
            return Refusal("field_unknown", field=field)
        case "string_too_long" | "too_long":
            return Refusal("field_too_long", field=field, limit=context["max_length"])
        case "less_than_equal" | "greater_than_equal":
            return Refusal("field_out_of_range", field=field, limit=next(iter(context.values())))
    return Refusal("field_invalid", field=field)
