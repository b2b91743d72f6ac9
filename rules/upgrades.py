"""Whether a change to a character is allowed."""

from rules.refusals import Problem, Refusal
from rules.sheet import Sheet


def check(before: Sheet, after: Sheet) -> None:
    """Raise a Refusal unless the character may go from one sheet to the other."""
    in_play = after.character.in_play
    if in_play and not before.character.in_play and after.problems:
        raise Refusal("unfinished", problem=after.problems[0])

    sizes = {problem.id: problem.size for problem in before.problems}
    for problem in after.problems:
        worsened = problem.size > sizes.get(problem.id, 0)
        if worsened and (in_play or not problem.tolerated):
            raise _refusal(problem, before, after)


def _refusal(problem: Problem, before: Sheet, after: Sheet) -> Refusal:
    if problem.code != "overspent":
        return Refusal(problem.code, **problem.arguments)
    needed = after.points.spent - before.points.spent
    if needed > 0:
        return Refusal("not_enough_points", needed=needed, left=max(before.points.unspent, 0))
    return Refusal("budget_already_spent", spent=after.points.spent)
