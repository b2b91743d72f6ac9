"""Effects and uses as a line of text, in either language, as docs/tables.md describes it.

A line is a list of clauses: "heals 1d6 HP, ST +2, for 10 min".
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from rules.attributes import STANDARD_ATTRIBUTES, STANDARD_NAMES
from rules.core import limits
from rules.core.criteria import Match
from rules.core.durations import duration_text, parse_duration
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT, Text, fold
from rules.entries.bonuses import (
    AttributeBonus,
    Bonus,
    DRBonus,
    SituationBonus,
    SkillBonus,
    SpellBonus,
    WeaponBonus,
)
from rules.entries.effects import Effect, Repeat
from rules.entries.uses import Use

CONDITIONS = {
    "stunned": Text("Stunned", "Conmocionado"),
    "unconscious": Text("Unconscious", "Inconsciente"),
    "dead": Text("Dead", "Muerto"),
}
NO_EFFECT = Effect(name=NO_TEXT)

_HEALS, _INJURES = Text("heals", "cura"), Text("injures", "quita")
_PER_FP, _EVERY, _FOR = Text("per FP", "por PF"), Text("every", "cada"), Text("for", "durante")
_ENDS = Text("ends", "termina")
_SUCCESSES = {"resists": Text("resists", "resiste"), "ends": Text("ends it", "lo termina")}
_REUSABLE, _USED_UP = Text("reusable", "reutilizable"), Text("used up", "se gasta")

_FIGURES = {
    "dodge": Text("Dodge", "Esquiva"),
    "parry": Text("Parry", "Parada"),
    "block": Text("Block", "Bloqueo"),
    "cover": Text("Cover", "Cobertura"),
}
# What a bonus can be to, each with an amount of 0. Any other name is that of a skill.
_TARGETS: dict[Bonus, Text] = {
    **{
        AttributeBonus(to="attribute", attribute=id): name
        for id, name in (STANDARD_NAMES | _FIGURES).items()
    },
    DRBonus(to="dr", places=("all",)): Text("DR", "RD"),
    SkillBonus(to="skill"): Text("Skills", "Habilidades"),
    SpellBonus(to="spell"): Text("Spells", "Hechizos"),
    WeaponBonus(to="weapon", figure="level", chosen_by="name"): Text("Attacks", "Ataques"),
    WeaponBonus(to="weapon", figure="damage", chosen_by="name"): Text("Damage", "Daño"),
    SituationBonus(to="reaction"): Text("Reactions", "Reacciones"),
}
_ATTRIBUTE_IDS = {
    spelling: each.id
    for each in STANDARD_ATTRIBUTES
    for name in (each.name, each.full_name)
    if name
    for spelling in name.spellings
} | {"move": "basic_move", "mov": "basic_move", "movimiento": "basic_move"}
_TARGET_NAMED = {spelling: x for x, name in _TARGETS.items() for spelling in name.spellings} | {
    spelling: AttributeBonus(to="attribute", attribute=id)
    for spelling, id in _ATTRIBUTE_IDS.items()
}

_CLAUSE = re.compile(r'(?:"[^"]*"|[^,;\n])+')
_BONUS = re.compile(
    r"(?P<name>.+?) ?(?P<amount>[+-]\d{1,4}(?:\.\d\d?)?)"
    r"|(?P<first>[+-]\d{1,4}(?:\.\d\d?)?) (?:(?:to|a) )?(?P<then>.+)",
    re.ASCII,
)
_AMOUNT = re.compile(
    r"(?:(?P<heals>heals?|restores?|cura|sana|recupera)|injures?|costs?|quita|hiere|dana)"
    r" (?P<amount>\d{1,4}(?:d\d{0,3})?(?: ?[+-] ?\d{1,4})?)(?: (?P<pool>hp|pv|fp|pf))?"
    r"(?P<per_fp> (?:per|por) (?:fp|pf))?"
    r"(?: (?:every|cada) (?P<every>[^()]+?)(?: \((?P<roll>[^()]+)\))?)?",
    re.ASCII,
)
_ROLL = re.compile(
    r"(?P<name>[a-z ]+?) ?(?P<modifier>[+-]\d\d?)?"
    r" (?:resists|resiste|(?P<ends>ends(?: it)?|(?:lo )?termina))",
    re.ASCII,
)


def starts_a_use(text: str) -> bool:
    """Return whether a text is all in this notation, and opens with healing or injury."""
    try:
        return bool(_AMOUNT.match(fold(text[:200])) and read_use(text[:2000]))
    except Refusal:
        return False


def read_use(text: str, known: Iterable[Effect] = ()) -> Use:
    """Parse a use. A clause may name one of the `known` effects, and others then add to that."""
    use, effect, rest = Use(), NO_EFFECT, []
    for clause in _split(text):
        words, (verb, _, named) = fold(clause), clause.partition(" ")
        if (found := _AMOUNT.fullmatch(words)) and not found["every"]:
            use = replace(use, **_read_amount(found), per_fp=bool(found["per_fp"]))
        elif (found := _ROLL.fullmatch(words)) and not found["ends"]:
            use = replace(use, **_read_roll(found))
        elif fold(verb) in _ENDS.spellings and named:
            cured = _find_effect(named, known)
            name = cured.name if cured else Text(named[: limits.NAME_LENGTH])
            use = replace(use, cures=(*use.cures, name))
        elif words in _REUSABLE.spellings | _USED_UP.spellings:
            use = replace(use, reusable=words in _REUSABLE.spellings)
        elif listed := _find_effect(clause, known):
            effect = listed
        else:
            rest.append(clause)
    effect = _add_clauses(effect, rest)
    return replace(use, effect=None if effect == NO_EFFECT else effect)


def read_effect(text: str) -> Effect:
    """Parse what an effect does. The result has no name."""
    return _add_clauses(NO_EFFECT, _split(text))


def read_duration(text: str) -> int:
    """Parse a duration, such as "10 min", into seconds."""
    if (seconds := parse_duration(text)) and seconds <= limits.MEASURE:
        return seconds
    raise Refusal("bad_duration", text=text[:40])


def _split(text: str) -> list[str]:
    plain = text.translate(str.maketrans("−–“”", '--""'))
    clauses = (" ".join(each.split()).removesuffix(".") for each in _CLAUSE.findall(plain))
    return list(filter(None, clauses))[: limits.LIST_LENGTH]


def _find_effect(name: str, known: Iterable[Effect]) -> Effect | None:
    return next((each for each in known if fold(name) in each.name.spellings), None)


def _add_clauses(effect: Effect, clauses: Iterable[str]) -> Effect:
    for clause in clauses:
        words = fold(clause)
        first, _, rest = words.partition(" ")
        condition: Any = _key_named(CONDITIONS, words)
        if condition:
            effect = replace(effect, condition=condition)
        elif first in _FOR.spellings:
            effect = replace(effect, seconds=read_duration(rest))
        elif (found := _AMOUNT.fullmatch(words)) and found["every"]:
            effect = replace(effect, repeat=_read_repeat(found))
        else:
            bonuses = dict.fromkeys((*effect.bonuses, _read_bonus(clause)))
            effect = replace(effect, bonuses=tuple(bonuses)[: limits.LIST_LENGTH])
    return effect


def _key_named(names: Mapping[str, Text], words: str) -> str:
    return next((key for key, name in names.items() if words in name.spellings), "")


def _read_amount(found: re.Match[str]) -> dict[str, Any]:
    return {
        "amount": found["amount"].replace(" ", ""),
        "heals": bool(found["heals"]),
        "pool": "fp" if found["pool"] in ("fp", "pf") else "hp",
    }


def _read_roll(found: re.Match[str]) -> dict[str, Any]:
    if found["name"] not in _ATTRIBUTE_IDS:
        raise Refusal("bad_clause", text=found[0][:40])
    return {"roll": _ATTRIBUTE_IDS[found["name"]], "modifier": int(found["modifier"] or 0)}


def _read_repeat(found: re.Match[str]) -> Repeat:
    repeat = Repeat(**_read_amount(found), every=read_duration(found["every"]))
    if not found["roll"]:
        return repeat
    if not (roll := _ROLL.fullmatch(found["roll"])):
        raise Refusal("bad_clause", text=found["roll"][:40])
    return replace(repeat, **_read_roll(roll), success="ends" if roll["ends"] else "resists")


def _read_bonus(clause: str) -> Bonus:
    if not (found := _BONUS.fullmatch(clause[: limits.NAME_LENGTH])):
        raise Refusal("bad_clause", text=clause[:40])
    name, amount = found["name"] or found["then"], Decimal(found["amount"] or found["first"])
    if name.startswith('"'):
        return SituationBonus(to="situation", situation=name.strip('"'), amount=amount)
    if target := _TARGET_NAMED.get(fold(name)):
        return replace(target, amount=amount)
    # A slip in some other clause must not pass for the name of a skill.
    if re.search(r"\d", name):
        raise Refusal("bad_clause", text=clause[:40])
    return SkillBonus(to="skill", name=Match(name), amount=amount)


def write_bonus(bonus: Bonus) -> Text:
    """Return a bonus as a clause, or no text if the notation can't say it."""
    target = replace(bonus, amount=Decimal(0))
    name = _TARGETS.get(target, NO_TEXT)
    if isinstance(bonus, SituationBonus) and bonus.to == "situation":
        name = Text.format('"{}"', bonus.words or bonus.situation)
    elif isinstance(bonus, SkillBonus) and target == SkillBonus(
        to="skill", name=Match(bonus.name.words)
    ):
        name = Text(bonus.name.words)
    return name and Text.format("{} {:+}", name, bonus.amount)


def write_effect(effect: Effect, bonus_text: Callable[[Bonus], Text] = write_bonus) -> Text:
    """Return all that an effect does, and for how long."""
    clauses = [CONDITIONS.get(effect.condition or "", NO_TEXT), *map(bonus_text, effect.bonuses)]
    if repeat := effect.repeat:
        every = Text.format("{} {} {}", _write_amount(repeat), _EVERY, duration_text(repeat.every))
        clauses.append(every.qualified(_write_roll(repeat, repeat.success)))
    return _joined([*clauses, _write_duration(effect)])


def write_use(use: Use | None, bonus_text: Callable[[Bonus], Text] = write_bonus) -> Text:
    if use is None:
        return NO_TEXT
    return _joined(_use_clauses(use, bonus_text)) or _USED_UP


def _use_clauses(use: Use, bonus_text: Callable[[Bonus], Text]) -> Iterator[Text]:
    if use.amount:
        yield (
            Text.format("{} {}", _write_amount(use), _PER_FP) if use.per_fp else _write_amount(use)
        )
    yield from (Text.format("{} {}", _ENDS, name) for name in use.cures)
    if use.effect and use.effect.name:
        yield from (use.effect.name, _write_duration(use.effect))
    elif use.effect:
        yield write_effect(use.effect, bonus_text)
    yield _write_roll(use, "resists")
    yield _REUSABLE if use.reusable else NO_TEXT


def _write_amount(of: Use | Repeat) -> Text:
    verb = _HEALS if of.heals else _INJURES
    return Text.format("{} {} {}", verb, of.amount, STANDARD_NAMES[of.pool])


def _write_roll(of: Use | Repeat, success: str) -> Text:
    if not of.roll:
        return NO_TEXT
    name, modifier = STANDARD_NAMES.get(of.roll, of.roll), f"{of.modifier:+}" if of.modifier else ""
    return Text.format("{}{} {}", name, modifier, _SUCCESSES[success])


def _write_duration(effect: Effect) -> Text:
    return Text.format("{} {}", _FOR, duration_text(effect.seconds)) if effect.seconds else NO_TEXT


def _joined(clauses: Iterable[Text]) -> Text:
    return Text.joined(", ", list(filter(None, clauses)))
