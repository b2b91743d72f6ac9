"""The form and the fields for using an item or a spell on somebody, from the play view."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from charsheet.play.forms.dice import DiceRoller
from charsheet.play.forms.live import DiceField, LiveForm
from charsheet.play.forms.rolls import RollForm
from charsheet.play.services import uses
from charsheet.play.services.played_character import PlayedCharacter
from charsheet.supplements.display.entry_facts import describe_use
from charsheet.wording.numbers import text
from rules.edits.uses import item_dose
from rules.entries.uses import Use


class UseForm(RollForm):
    """Whom an item is used on, and its dice."""

    def __init__(self, request: HttpRequest, played: PlayedCharacter, key: str) -> None:
        super().__init__(request)
        dose = item_dose(played.sheet, key, played.record.pk)
        self.title, self.does = text(dose.name), describe_use(dose.use)
        self.aim = ask_aim(self, played, dose.use)
        self.ask_secret(played.rights.is_gm, played.record.npc)


def ask_aim(form: LiveForm, played: PlayedCharacter, use: Use | None) -> uses.Aim:
    """Add the fields for whom a use is for and for its dice, and return the answers so far."""
    if not (use and use.has_target):
        return uses.Aim("", DiceRoller(), DiceRoller())
    names = {key: each.name for key, each in uses.recipients(played, use).items()}
    names[""] = _("Someone else: the GM says what it does")
    key = form.choose("target", _("On whom"), names, "" if use.is_harmful else played.own_key)

    def ask_dice(name: str, label: str) -> DiceRoller:
        field = DiceField(_("dice only") if name == "amount_dice" else _("optional"))
        field.label = label
        roller: DiceRoller = form.ask(name, field)
        return roller

    resister = roller = DiceRoller()
    if key and use.roll:
        resister = ask_dice("their_dice", _("Real dice to resist"))
    if key and use.dice and use.dice.count:
        roller = ask_dice("amount_dice", _("Real dice for %(dice)s") % {"dice": use.dice})
    return uses.Aim(key, resister, roller)
