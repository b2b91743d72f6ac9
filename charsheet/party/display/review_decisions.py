"""What a review asks its GM to decide: problems, changes and unusual entries, folded by kind."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from charsheet import wording
from charsheet.accounts.models import User
from charsheet.party.display import audit
from charsheet.party.display.review_character import Line
from charsheet.party.forms.reviews import CommentBoxes
from charsheet.wording.numbers import signed
from charsheet.wording.review_subjects import CHANGES, FINDINGS, SECTIONS, SUBJECTS, problem_anchor
from rules.campaign.review import changes_since
from rules.sheet import Sheet
from rules.sheet.differences import Difference
from rules.sheet.folders import is_folder

# More lines of one kind than this are folded into one.
MOST_UNFOLDED = 4


@dataclass(frozen=True)
class Fold:
    """Lines of one kind, which stand under a heading that opens if they are many."""

    heading: str
    lines: list[Line]

    @property
    def is_folded(self) -> bool:
        return len(self.lines) > MOST_UNFOLDED

    @property
    def is_open(self) -> bool:
        """Whether it holds something that must not be out of sight."""
        return any(line.box.typed or line.is_new for line in self.lines)


class ProblemLine(NamedTuple):
    id: str
    line: Line


class ProblemFold(NamedTuple):
    fold: Fold
    problems: list[ProblemLine]


def decisions_context(
    sheet: Sheet, user: User, boxes: CommentBoxes, seen: Collection[str] | None
) -> dict[str, object]:
    """Return what there is to decide. `seen` has the digests of the changes shown before."""
    approved = sheet.terms.approved
    differences = [x for x in changes_since(approved, sheet) if not _adds_a_folder(x, sheet)]
    worded = audit.review_lines(differences, approved, sheet, user.units)
    findings = [
        *audit.outside_gains(sheet),
        *audit.own_rules(sheet),
        *audit.overridden_choices(sheet),
        *audit.unusual_entries(sheet, user),
    ]
    changes = _fold_changes(zip(differences, worded, strict=True), boxes, seen)
    accepted = _fold_findings((each for each in findings if each.was_approved), boxes)
    waived = _problem_lines(sheet, boxes, waived=True)
    return {
        "problem_folds": _fold_problems(_problem_lines(sheet, boxes, waived=False)),
        "unwaived": " ".join(problem.id for problem in sheet.problems),
        "waived": waived,
        "waived_are_open": any(each.line.box.typed for each in waived),
        "changes": changes,
        "changes_are_open": any(fold.is_open for fold in changes),
        "digests": " ".join(line.digest for line in worded),
        "total": sum(each.points for each in differences),
        "findings": _fold_findings((each for each in findings if not each.was_approved), boxes),
        "accepted": accepted,
        "accepted_count": sum(len(fold.lines) for fold in accepted),
        "accepted_are_open": any(fold.is_open for fold in accepted),
    }


def _adds_a_folder(difference: Difference, sheet: Sheet) -> bool:
    line = sheet.rows.get(difference.key) if difference.kind == "added" else None
    return line is not None and is_folder(line.row.entry)


def _problem_lines(sheet: Sheet, boxes: CommentBoxes, waived: bool) -> list[ProblemLine]:
    return [
        ProblemLine(x.id, Line(wording.explain(x), boxes.box(problem_anchor(x, sheet), x.code)))
        for x in sheet.all_problems
        if sheet.waives(x) == waived
    ]


def _fold_problems(problems: list[ProblemLine]) -> list[ProblemFold]:
    by_code = defaultdict(list)
    for problem in problems:
        by_code[problem.id.partition(":")[0]].append(problem)
    heading = _("%(problem)s And others like it")
    return [
        ProblemFold(
            Fold(heading % {"problem": alike[0].line.words}, [x.line for x in alike]), alike
        )
        for alike in by_code.values()
    ]


def _fold_changes(
    changes: Iterable[tuple[Difference, audit.ReviewLine]],
    boxes: CommentBoxes,
    seen: Collection[str] | None,
) -> list[Fold]:
    lines: dict[tuple[str, str], list[Line]] = defaultdict(list)
    points: dict[tuple[str, str], int] = defaultdict(int)
    for difference, worded in changes:
        kind = difference.section, difference.kind
        box = boxes.box(difference.key or "about-rules", "change")
        is_new = seen is not None and worded.digest not in seen
        lines[kind].append(Line(worded.sentence, box, " · ".join(worded.edits), is_new=is_new))
        points[kind] += difference.points
    return [
        Fold(
            f"{SECTIONS[section]}: {CHANGES[kind]}"
            + (f", {signed(points[section, kind])}" if points[section, kind] else ""),
            alike,
        )
        for (section, kind), alike in lines.items()
    ]


def _fold_findings(findings: Iterable[audit.Finding], boxes: CommentBoxes) -> list[Fold]:
    """Fold findings by kind. One about the whole sheet that has many details is a fold itself."""
    folds, lines = [], defaultdict(list)
    for each in findings:
        if each.key in SUBJECTS and len(each.details) > MOST_UNFOLDED:
            details = [Line(words, boxes.box(each.key, "finding")) for words in each.details]
            folds.append(Fold(each.heading, details))
        else:
            line = Line(each.heading, boxes.box(each.key, "finding"), " · ".join(each.details))
            lines[each.section, each.kind].append(line)
    return folds + [
        Fold(f"{SECTIONS[section]}: {FINDINGS[kind]}", alike)
        for (section, kind), alike in lines.items()
    ]
