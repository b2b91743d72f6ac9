"""The combatants as one reader sees them: their faces, and their rows in the turn order."""

from collections.abc import Sequence
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from charsheet.characters.display.health import Health
from charsheet.play.display.log_text import stance_text
from charsheet.play.models import Stage
from charsheet.play.services.open_encounter import OpenEncounter
from rules.combat.turns import turn_order
from rules.edits import health

# How many of those who come next are named.
COMING_UP = 3


class Face:
    """A combatant's name and portrait, and whose side it is on."""

    def __init__(self, opened: OpenEncounter, key: str) -> None:
        self.opened, self.key = opened, key
        self.combatant = opened.scene.combatants[key]
        self.name = opened.scene.name(key)
        self.out = health.is_out(opened.scene.play(key))
        self.side = "npc" if self.combatant.npc else "party"

    @property
    def portrait(self) -> str:
        """The address of its picture, if it has one. An NPC's is for GMs, like its sheet."""
        record = self.opened.records[self.combatant.character]
        if not record.portrait or (record.npc and not self.opened.is_gm):
            return ""
        return reverse("characters:portrait", args=[record.pk, record.portrait])

    @property
    def is_own(self) -> bool:
        """Whether it is the reader's own member of the party."""
        owner = self.opened.records[self.combatant.character].owner_id
        return not self.combatant.npc and owner == self.opened.user.pk


class OrderRow(Face):
    """All that the turn order says of one combatant."""

    def __init__(self, opened: OpenEncounter, key: str) -> None:
        super().__init__(opened, key)
        scene, running = opened.scene, opened.encounter.stage == Stage.RUNNING
        sheet, turn = scene.sheets[key], scene.fight.acting
        self.acting = running and turn is not None and turn.combatant == key
        self.controlled = opened.controls(key)
        self.health = Health(sheet)
        # None where the figures are hidden.
        self.hp = sheet.attributes.get(health.HP) if opened.sees_figures(key) else None
        self.stance = stance_text(scene, key, in_full=opened.is_gm or not self.combatant.npc)
        self.can_trigger = running and self.controlled and turn_order.can_trigger_wait(scene, key)

    @cached_property
    def directions(self) -> list[str]:
        """What the GM has said of how an NPC is played. Players are told none of it."""
        own, scene = self.combatant, self.opened.scene
        if not self.opened.is_gm or self.out:
            return []
        told = {"hold": _("Told to hold"), "flee": _("Told to flee")}
        if own.commanded_target in scene.combatants:
            name = scene.name(own.commanded_target)
            told["attack"] = _("Told to attack %(name)s") % {"name": name}
        return [
            each for each in (own.taken_over and _("Taken over"), told.get(own.command)) if each
        ]


class Group:
    """One place in the turn order: a combatant, or the copies of an NPC."""

    def __init__(self, opened: OpenEncounter, keys: Sequence[str]) -> None:
        self.rows = [OrderRow(opened, key) for key in keys]
        self.first = self.rows[0]
        self.name = opened.scene.shared_name(keys[0])
        self.standing = [row for row in self.rows if not row.out]
        self.acting = any(row.acting for row in self.rows)
        self.taken_over = all(row.combatant.taken_over for row in self.rows)
        self.mook = all(row.combatant.mook for row in self.rows)

    @property
    def directions(self) -> list[str]:
        """The GM's directions that hold for all who are standing."""
        first = self.standing[0].directions if self.standing else []
        return [each for each in first if all(each in row.directions for row in self.standing)]

    @property
    def notable(self) -> list[tuple[OrderRow, list[str]]]:
        """The standing copies that have more to tell than a pip does, with their own directions."""
        shared = self.directions
        told = ((row, [x for x in row.directions if x not in shared]) for row in self.standing)
        return [
            (row, own)
            for row, own in told
            if own or row.health.states or row.combatant.stance.maneuver not in ("", "attack")
        ]


def order_groups(opened: OpenEncounter) -> list[Group]:
    groups = turn_order.groups(opened.scene.fight)
    return [Group(opened, [each.key for each in group]) for group in groups]


def coming_up(opened: OpenEncounter) -> list[tuple[Face, int]]:
    """Return the first to act of each of the next groups, and how many of it will."""
    groups = turn_order.coming_up(opened.scene)[:COMING_UP]
    return [(Face(opened, group[0].key), len(group)) for group in groups]
