"""Whether a change to a character is allowed."""

from rules.character import Character
from rules.core.refusals import Problem, Refusal
from rules.sheet import Sheet


def check(before: Sheet, after: Sheet, *, by_gm: bool = False) -> None:
    """Raise a Refusal unless the character may go from one sheet to the other."""
    old, new = before.character, after.character
    if needs_gm(old, new) and after.terms.campaign is not None and not by_gm:
        raise Refusal("gm_only")
    if new.in_play and not old.in_play:
        check_finished(after)

    for problem in worsened_problems(before, after):
        if new.in_play or not problem.tolerated:
            raise _refusal(problem, before, after)


def needs_gm(old: Character, new: Character) -> bool:
    """Return whether a change touches the ledger, the waivers or being in play."""
    return (old.ledger, old.in_play, old.waivers) != (new.ledger, new.in_play, new.waivers)


def worsened_problems(before: Sheet, after: Sheet) -> list[Problem]:
    """Return the unwaived problems that are new or have grown."""
    sizes = {problem.id: problem.size for problem in before.all_problems}
    return [problem for problem in after.problems if problem.size > sizes.get(problem.id, 0)]


def check_finished(sheet: Sheet) -> None:
    """Refuse a sheet with any problem, which blocks starting play, submitting and approving."""
    if sheet.problems:
        raise Refusal("unfinished", problem=sheet.problems[0])


def _refusal(problem: Problem, before: Sheet, after: Sheet) -> Refusal:
    """Return the refusal that explains a problem in terms of the change that caused it."""
    if problem.code == "money_overspent":
        needed = before.spendable_money - after.spendable_money
        return Refusal("not_enough_money", needed=needed, left=max(before.spendable_money, 0))
    if problem.code != "overspent":
        return Refusal(problem.code, **problem.arguments)
    if after.points.budget.value < before.points.budget.value:
        return Refusal("budget_already_spent", spent=after.points.spent + after.points.withheld)
    left = before.points.unspent
    return Refusal("not_enough_points", needed=left - after.points.unspent, left=max(left, 0))
