"""The character as its review shows it: key figures beside the party's, and its lines."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from charsheet.characters.display.layout import Layout
from charsheet.party.forms.reviews import Box, CommentBoxes
from charsheet.wording.numbers import number, text
from charsheet.wording.review_subjects import SUBJECTS
from rules.campaign.party_range import Comparison, best_attacks, compare_with_party
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.campaign_problems import disadvantage_points, quirk_count
from rules.sheet.folders import is_folder
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine

MOST_ATTACKS = 4


@dataclass(frozen=True)
class Line:
    """One line of a review, which opens a comment box when it is tapped."""

    words: str
    box: Box
    details: str = ""
    cost: str = ""
    figure: str = ""
    depth: int = 0
    # Whether it came up while the GM had the page open.
    is_new: bool = False


class Gauge(NamedTuple):
    """Where the party's range and the character's own figure lie, in percent of a small bar."""

    start: int
    end: int
    own: int


class KeyFigure(NamedTuple):
    name: str
    box: Box
    value: str
    range: str
    gauge: Gauge | None
    # "above" or "below" if it is far outside the range.
    far: str


class Allowance(NamedTuple):
    """How much is taken of something that the campaign may limit."""

    taken: int
    limit: int | None

    @property
    def share(self) -> Fraction:
        return Fraction(self.taken, max(self.limit or 0, self.taken, 1))

    @property
    def is_over(self) -> bool:
        return self.limit is not None and self.taken > self.limit


def character_context(
    sheet: Sheet, others: Sequence[Sheet], boxes: CommentBoxes
) -> dict[str, object]:
    """Return all that the review shows of the character itself."""
    layout, rules = Layout(sheet), sheet.terms.rules
    compared = compare_with_party(sheet, others)
    figures = {key: _key_figure(key, each, sheet, boxes) for key, each in compared.items()}
    primary = [figures.pop(line.key) for line in layout.attributes["primary"]]
    secondary = [figures.pop(line.key) for line in layout.attributes["secondary"]]
    traits = _traits_by_category(sheet, boxes)
    return {
        "figure_groups": {
            "primary": primary,
            "secondary": secondary,
            "combat": list(figures.values()),
        },
        "has_party": any(each.range for each in compared.values()),
        "attacks": _attack_lines(sheet, boxes),
        "armor": _armor_lines(layout, boxes),
        "disadvantages": traits.pop("disadvantages", []),
        "disadvantage_allowance": Allowance(disadvantage_points(sheet), rules.disadvantage_limit),
        "quirks": traits.pop("quirks", []),
        "quirk_allowance": Allowance(quirk_count(sheet), rules.quirk_limit),
        "advantages": [
            *(line for lines in traits.values() for line in lines),
            *(
                Line(text(x.name), boxes.box(x.key), "", f"[{x.points.value}]", number(x.value))
                for x in layout.notable_minor_attributes
                if x.adjustment
            ),
        ],
        "skills": _skill_lines(layout.skills, boxes),
        "spells": _skill_lines(layout.spells, boxes),
        "gear": [
            Line(
                text(line.name),
                boxes.box(key),
                cost="" if line.count == 1 else f"×{number(line.count)}",
                depth=min(line.depth, 4),
            )
            for key, line in sheet.items.items()
        ],
    }


def _key_figure(key: str, compared: Comparison, sheet: Sheet, boxes: CommentBoxes) -> KeyFigure:
    name = text(sheet.attributes[key].name) if key in sheet.attributes else str(SUBJECTS[key])
    ends = dict.fromkeys(map(_figure_text, compared.range or ()))
    far = "above" if compared.is_far_above else "below" if compared.is_far_below else ""
    value = _figure_text(compared.value)
    return KeyFigure(name, boxes.box(key), value, "–".join(ends), _gauge(compared), far)


def _figure_text(value: Fraction) -> str:
    return number(Decimal(round(value * 100)) / 100)


def _gauge(compared: Comparison) -> Gauge | None:
    if compared.range is None:
        return None
    marks = (*compared.range, compared.value)
    low, high = min(marks) - 1, max(marks) + 1
    return Gauge(*(round(5 + 90 * (mark - low) / (high - low)) for mark in marks))


def _attack_lines(sheet: Sheet, boxes: CommentBoxes) -> list[Line]:
    """Word the best attack of each of the best weapons. Fists and feet count as one weapon."""
    best: dict[str, AttackLine] = {}
    for line in best_attacks(sheet):
        row = line.key.rpartition("-")[0]
        best.setdefault(row if row in sheet.rows else "about-attack", line)
    return [
        Line(
            text(line.name),
            boxes.box(key, "attack"),
            cost=str(line.damage or ""),
            figure=number(line.level.value) if line.level else "–",
        )
        for key, line in list(best.items())[:MOST_ATTACKS]
    ]


def _armor_lines(layout: Layout, boxes: CommentBoxes) -> list[Line]:
    """Word the DR of the protected places, naming together those that have the same."""
    places = defaultdict(list)
    for line in layout.protected_places:
        places[line.dr.value].append(text(line.place.name))
    return [
        Line(", ".join(names), boxes.box("about-armor"), figure=number(dr))
        for dr, names in sorted(places.items(), reverse=True)
    ]


def _traits_by_category(sheet: Sheet, boxes: CommentBoxes) -> dict[str, list[Line]]:
    """Word the traits without their folders. A part of an ancestry or the like stays under it."""
    groups: dict[str, list[Line]] = defaultdict(list)
    around: list[TraitLine] = []
    for line in sheet.traits.values():
        around = [each for each in around if each.depth < line.depth]
        if is_folder(line.row.entry):
            continue
        control = f" ({line.row.control})" if line.row.control else ""
        groups[(around[0] if around else line).category].append(
            Line(
                text(line.leveled_name) + control,
                boxes.box(line.key),
                cost=f"[{number(line.points.value)}]",
                depth=min(len(around), 4),
            )
        )
        if line.row.entry.container != "group":
            around.append(line)
    return groups


def _skill_lines(lines: Iterable[SkillLine], boxes: CommentBoxes) -> list[Line]:
    """Word skills or spells, the highest first."""
    return [
        Line(
            text(line.name),
            boxes.box(line.key),
            cost=f"[{number(line.row.points)}]",
            figure=number(line.level.value) if line.level else "–",
        )
        for line in sorted(lines, key=lambda line: -line.level.value if line.level else 0)
    ]
