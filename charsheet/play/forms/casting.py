"""The form and the fields for casting a spell, in a fight or out of one."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from charsheet import wording
from charsheet.formats.tables.cells.damage import read_damage
from charsheet.play.forms.live import LiveForm
from charsheet.play.forms.rolls import CheckForm
from charsheet.play.forms.uses import ask_aim
from charsheet.play.services.played_character import PlayedCharacter
from charsheet.ui.forms import NameField, WholeNumberField
from rules.combat.state.events import Event
from rules.combat.steps import casting
from rules.core import limits
from rules.core.refusals import Refusal
from rules.edits import spells
from rules.sheet import Sheet
from rules.sheet.skill_lines import SkillLine
from rules.skills.spells import Casting, SpellStats


class DamageField(NameField):
    def to_python(self, value: str | None) -> str:
        typed = super().to_python(value)
        self.run_validators(typed)
        try:
            return read_damage(typed).notation if typed else ""
        except Refusal as refusal:
            raise ValidationError(wording.explain(refusal)) from refusal


class CastForm(CheckForm):
    def __init__(self, request: HttpRequest, played: PlayedCharacter, key: str) -> None:
        super().__init__(request, played, "spells", key)
        self.sheet, self.line = played.sheet, played.sheet.skills[key]
        self.casting = ask_casting(self, self.sheet, self.line)
        self.cost = cost_text(self, self.sheet, self.casting)
        self.displaced = spells.displaced_by(self.sheet, key)
        self.aim = ask_aim(self, played, self.line.row.entry.use)
        self.order_fields([name for name in self.fields if name.endswith(key)])

    def events(self) -> list[Event]:
        return casting.roll_casting(self.attempt, self.sheet, self.casting)


def ask_casting(
    form: LiveForm,
    sheet: Sheet,
    line: SkillLine,
    timed: bool = False,
    begun: Casting | None = None,
    prefix: str = "",
) -> Casting:
    """Add a spell's fields to a form, and return the casting that they describe so far.

    Each spell's fields have names of their own, so that another's figures never stay in them.
    """
    spell, key = line.row.entry, line.key
    listed = SpellStats.of(spell)
    begun = begun if begun and begun.spell == key else None

    def ask_figure(name: str, label: str, usual: int | None, fact: str, low: int = 0) -> int:
        field = WholeNumberField(label=label, initial=usual, low=low, high=limits.POINTS)
        field.widget.attrs["placeholder"] = spell.facts_by_name.get(fact, "")[:40]
        return form.ask(f"{prefix}{name}_{key}", field) or low

    usual = begun or listed
    asked = Casting(key, ask_figure("cost", _("Cost"), usual.cost, "casting_cost"))
    if timed:
        seconds = ask_figure("seconds", _("Seconds"), usual.seconds, "casting_time")
        asked = replace(asked, seconds=seconds)
    if dice := next((each.damage for each in spell.attacks if each.damage), ""):
        usual_dice = (begun and begun.damage) or dice
        field = DamageField(label=_("Damage"), required=False, initial=usual_dice)
        typed = form.ask(f"{prefix}damage_{key}", field)
        asked = replace(asked, damage="" if typed == dice else typed)
    if listed.can_be_kept_up:
        answers = {"yes": _("Yes"), "no": _("No")}
        before = "no" if begun and begun.upkeep is None else "yes"
        if form.choose(f"{prefix}keep_{key}", _("Keep it up"), answers, before) == "yes":
            if listed.cost_divided_by:
                upkeep = listed.upkeep_at(asked.cost)
            else:
                upkeep = ask_figure("upkeep", _("Upkeep"), usual.upkeep, "maintenance_cost")
            asked = replace(asked, upkeep=upkeep)
    if short := spells.payment_for(sheet, asked).hp:
        label = _("FP fall short: pay %(short)s in HP") % {"short": short}
        with_hp = form.tick(f"{prefix}hp_{key}", label, bool(begun and begun.with_hp))
        asked = replace(asked, with_hp=with_hp)
    return asked


def cost_text(form: LiveForm, sheet: Sheet, asked: Casting) -> str:
    """Say what a casting costs, as in "It costs 4 FP, with 1 off for skill"."""
    if form.chosen[f"cost_{asked.spell}"] is None:
        written = sheet.skills[asked.spell].row.entry.facts_by_name.get("casting_cost") or "–"
        return _("Its cost is “%(written)s”. Type the figure.") % {"written": written[:60]}
    due, off = spells.payment_for(sheet, asked), spells.discount(sheet.skills[asked.spell])
    figures = {"cost": due.fp + due.hp, "off": min(off, asked.cost)}
    if figures["off"]:
        return _("It costs %(cost)s FP, with %(off)s off for skill.") % figures
    return _("It costs %(cost)s FP.") % figures
