"""The form on which the acting combatant declares a maneuver."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.http import HttpRequest
from django.template.loader import get_template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from charsheet.characters.display.layout import Layout
from charsheet.play.display.turn_order import Face
from charsheet.play.forms.casting import ask_casting
from charsheet.play.forms.dice import DiceRoller
from charsheet.play.forms.live import LiveForm
from charsheet.play.services.open_encounter import OpenEncounter
from charsheet.ui.forms import LengthField, NameField, WholeNumberField
from charsheet.wording import numbers
from charsheet.wording.maneuvers import MANEUVER_HINTS
from charsheet.wording.numbers import text
from rules.combat.moves import choices, readying
from rules.combat.rolls.weapons import Weapon
from rules.combat.steps import casting
from rules.combat.steps.answers import Answer
from rules.combat.turns import actions
from rules.combat.turns.maneuvers import MANEUVERS
from rules.combat.turns.orders import TORSO, Order, Target
from rules.core.refusals import Refusal
from rules.edits import spells
from rules.entries.uses import Use
from rules.skills.spells import Casting


class TurnForm(LiveForm):
    """The fields for a maneuver, read into an `order`, an `answer` and a `roller`."""

    def __init__(self, request: HttpRequest, opened: OpenEncounter) -> None:
        super().__init__(request, opened.state_token)
        self.opened, self.scene, self.units = opened, opened.scene, opened.user.units
        self.key = actions.current_turn(self.scene).combatant
        self.sheet = self.scene.sheets[self.key]

        self.picked = self._ask_maneuver()
        self.taken = MANEUVERS["concentrate" if self.picked == choices.CAST else self.picked]
        spell = self._ask_spell() if self.picked == choices.CAST else None
        option = self._ask_option()
        self.wielded = self._ask_weapon("weapon", _("Weapon"), option)
        is_double = option == "double"
        second = self._ask_weapon("second", _("Second blow"), option) if is_double else None
        targets = self._ask_targets(option)
        self.order = Order(
            self.taken.id,
            option,
            self.wielded.key if self.wielded else "",
            targets,
            second.key if second else "",
            note="" if spell else self._ask_note(option),
            casting=spell,
            **self._ask_circumstances(targets),
        )
        # The target changes more often than the weapon, so on a phone it comes into view first.
        self.order_fields(["maneuver", "option", "target_0"])
        self.answer, self.roller = Answer(), DiceRoller()
        is_cast_now = spell and not casting.turns_after_this(self.scene.stance(self.key), spell)
        if is_cast_now or choices.asks_dice(self.taken, option, self.wielded):
            self.answer, self.roller = self.ask_for_a_check(opened.is_gm), self.ask_dice()

    def _ask_maneuver(self) -> str:
        open_ones = choices.open_maneuvers(self.scene)
        if not open_ones:
            raise Refusal("fight_moved_on")
        names = {each.id: text(each.name) for each in open_ones}
        if "concentrate" in names and spells.castable(self.sheet):
            first = next(iter(names))
            names = {first: names[first], choices.CAST: _("Cast"), **names}
        tiles = {
            id: format_html("<b>{}</b> <small>{}</small>", name, MANEUVER_HINTS[id])
            for id, name in names.items()
        }
        usual = choices.default_maneuver(self.scene, self.key)
        return self.choose("maneuver", _("Maneuver"), tiles, usual, widget=forms.RadioSelect)

    def _ask_spell(self) -> Casting:
        castable = spells.castable(self.sheet)
        begun = casting.in_progress(self.scene.stance(self.key))
        offered = {x.key: text(x.name) for x in Layout(self.sheet).spells if x.key in castable}
        key = self.choose("spell", _("Spell"), offered, begun.spell if begun else "")
        usual = begun.target if begun and begun.spell == key else ""
        target = self._ask_recipient(castable[key].row.entry.use, usual)
        asked = ask_casting(self, self.sheet, castable[key], timed=True, begun=begun)
        return replace(asked, target=target)

    def _ask_recipient(self, use: Use | None, usual: str = "") -> str:
        """Add the field for whom an item or a spell is used on, if it has a use."""
        if not (use and use.has_target):
            return ""
        names = {key: self.scene.name(key) for key in choices.recipients(self.scene, self.key, use)}
        return self.choose("recipient", _("On whom"), names, usual)

    def _ask_option(self) -> str:
        if self.taken.id == "ready":
            verbs = {
                "reload": _("Reload %(name)s"),
                "recover": _("Pick up %(name)s"),
                "use": _("Use %(name)s"),
                "wield": _("Wield %(name)s"),
                "wield_in_two": _("Wield %(name)s in two hands"),
            }
            tasks = readying.tasks(self.sheet).items()
            offered = {key: verbs[task.code] % {"name": text(task.name)} for key, task in tasks}
            offered[""] = _("Something else")
            return self.choose("option", _("Task"), offered, next(iter(offered)))
        options = choices.options(self.scene, self.key, self.taken)
        offered = {key: text(name) for key, name in options.items()}
        return self.choose("option", _("Option"), offered) if offered else ""

    def _ask_weapon(self, name: str, label: str, option: str) -> Weapon | None:
        weapons = choices.weapons_for(self.sheet, self.taken, option)
        if not weapons:
            return None
        offered = {key: _weapon_label(weapon) for key, weapon in weapons.items()}
        usual = choices.default_weapon(self.scene, self.key, weapons)
        return weapons[self.choose(name, label, offered, usual)]

    def _ask_targets(self, option: str) -> tuple[Target, ...]:
        """Add a row of fields for each target: one more as each is filled, up to the limit."""
        if item := readying.item_to_use(option):
            return (Target(self._ask_recipient(self.sheet.items[item].item.use)),)
        foes = {key: self.scene.name(key) for key in choices.targets(self.scene, self.key)}
        targets: list[Target] = []
        for row in range(choices.max_targets(self.taken, option, self.wielded) if foes else 0):
            if row:
                named = {target.key for target in targets}
                left = {key: name for key, name in foes.items() if key not in named}
                label = _("Second blow at") if option == "double" else _("Also at")
                nobody = _("The same target") if option == "double" else "–"
                key = left and self.choose(f"target_{row}", label, {"": nobody, **left})
            else:
                key = self._ask_first_target(foes)
            if not key:
                break
            targets.append(Target(key, self._ask_rounds(row, option), self._ask_distance(row)))
        return tuple(targets)

    def _ask_first_target(self, keys: Iterable[str]) -> str:
        """Add a tile to tap for each combatant. With no foe standing, none is chosen already."""
        tile, side = get_template("play/encounter/target.html"), self.scene.combatant(self.key).npc
        tiles = [
            (face.key, tile.render({"face": face, "is_friend": face.combatant.npc == side}))
            for face in (Face(self.opened, key) for key in keys)
        ]
        usual = choices.default_target(self.scene, self.key)
        field = forms.ChoiceField(
            label=_("Target"), choices=tiles, initial=usual, widget=forms.RadioSelect
        )
        return str(self.ask("target_0", field))

    def _ask_rounds(self, row: int, option: str) -> int:
        if not choices.asks_rounds(self.taken, option, self.wielded):
            return 1
        most = choices.max_targets(self.taken, option, self.wielded)
        field = WholeNumberField(label=_("Rounds"), initial=1, required=False, low=1, high=most)
        return self.ask(f"rounds_{row}", field) or 1

    def _ask_distance(self, row: int) -> Decimal | None:
        if not choices.asks_distance(self.taken, self.wielded):
            return None
        # Where it changes every roll, the last one is offered again.
        is_kept = self.sheet.terms.rules.range_rule and self.wielded and self.wielded.ranged
        usual = self.scene.combatant(self.key).distance if is_kept else None
        field = LengthField(label=_("Distance"), initial=usual)
        field.set_units(self.units)
        distance: Decimal | None = self.ask(f"distance_{row}", field)
        return distance

    def _ask_note(self, option: str) -> str:
        labels = {"wait": _("Waiting for"), "concentrate": _("On what")}
        if self.taken.id == "ready" and not option:
            labels["ready"] = _("What")
        if self.taken.id not in labels:
            return ""
        stance = self.scene.stance(self.key)
        usual = stance.note if stance.maneuver == self.taken.id else ""
        field = NameField(label=labels[self.taken.id], required=False, initial=usual)
        return str(self.ask("note", field))

    def _ask_circumstances(self, targets: tuple[Target, ...]) -> dict[str, Any]:
        """Add the fields for place, tight space and keeping the turn, as `Order` arguments."""
        asked: dict[str, Any] = {}
        if self.taken.attacks and targets:
            places = (line.place for line in self.scene.sheets[targets[0].key].places.values())
            offered = {p.id: f"{text(p.name)} ({numbers.signed(p.penalty)})" for p in places}
            offered[""] = _("Roll on the body table")
            asked["place"] = self.choose("place", _("Place"), offered, TORSO, tucked_away=True)
            compact = self.wielded and self.wielded.attack.has("compact")
            label = _("Tight space: no ▽ for a Compact weapon") if compact else _("Tight space: ▽")
            asked["cramped"] = self.tick("cramped", label, tucked_away=True)
        if self.taken.actions and any(line.rounds for line in self.sheet.attacks.values()):
            label = _("Keep the turn, to reload afterwards")
            asked["hold_open"] = self.tick("hold_open", label, tucked_away=True)
        return asked


def _weapon_label(weapon: Weapon) -> str:
    line, facts = weapon.line, [text(weapon.name)]
    facts += [] if line.damage is None else ["≤ 1" if weapon.broken else str(line.damage)]
    if line.rounds and not weapon.throws:
        magazine = f"/{line.rounds.magazine}" if line.rounds.magazine else "×"
        facts.append(f"{line.rounds.ready}{magazine}")
    return " · ".join(facts)
