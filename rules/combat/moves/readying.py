"""What the Ready maneuver can be spent on."""

from typing import NamedTuple

from rules.character import Character
from rules.combat.state.scene import Scene
from rules.combat.turns import actions
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import items
from rules.edits.uses import usable_items
from rules.sheet import Sheet


class Task(NamedTuple):
    """One use of a Ready: reloading, picking up, wielding or using an item."""

    code: str
    item: str
    name: Text

    @property
    def key(self) -> str:
        return f"{self.code}:{self.item}"


def tasks(sheet: Sheet) -> dict[str, Task]:
    found = [Task("reload", key, line.name) for key, line in actions.reloadable(sheet).items()]
    for key, line in sheet.items.items():
        if line.state.thrown:
            found.append(Task("recover", key, line.name))
        if not line.item.attacks or not line.count:
            continue
        if not line.ready or line.two_handed:
            found.append(Task("wield", key, line.name))
        if line.item.versatile and not line.two_handed:
            found.append(Task("wield_in_two", key, line.name))
    found += [Task("use", key, line.name) for key, line in usable_items(sheet).items()]
    return {task.key: task for task in found}


def put_away_by(sheet: Sheet, chosen: str) -> list[Text]:
    """Return the names of what the task whose key is `chosen` would take out of the hands."""
    task = tasks(sheet).get(chosen)
    if task is None or task.code in ("reload", "use"):
        return []
    after = sheet.after(_wield(sheet, task)).items
    return [line.name for key, line in sheet.items.items() if line.hands and not after[key].hands]


def item_to_use(chosen: str) -> str:
    """Return the key of the item that a task uses on somebody, or "" for any other task."""
    code, _, item = chosen.partition(":")
    return item if code == "use" else ""


def do_task(scene: Scene, key: str, chosen: str) -> Scene:
    """Carry out the task whose key is `chosen`, for the combatant `key`."""
    sheet = scene.sheets[key]
    task = tasks(sheet).get(chosen)
    if task is None:
        raise Refusal("row_gone")
    if task.code == "reload":
        return actions.reload(scene, task.item)
    for name in put_away_by(sheet, chosen):
        scene = scene.log("puts_away", key, what=name)
    return scene.with_character(key, _wield(sheet, task)).log("wields", key, what=task.name)


def _wield(sheet: Sheet, task: Task) -> Character:
    if task.code == "recover":
        sheet = sheet.after(items.recover(sheet, task.item))
    return items.wield(sheet, task.item, two_hands=task.code == "wield_in_two")
