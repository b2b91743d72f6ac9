"""One roll for the whole party: made by the GM, or asked of the players."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Character
from charsheet.play.display.log_text import level_text
from charsheet.play.forms.dice import DiceRoller
from charsheet.play.forms.rolls import RollForm, Side
from charsheet.supplements.store.search import search
from charsheet.ui.forms import NameField
from charsheet.wording.numbers import text
from rules.combat.rolls import checks, lone_rolls
from rules.combat.rolls.called_rolls import Demand
from rules.combat.rolls.lone_rolls import Attempt
from rules.combat.state.events import Event
from rules.core.text import fingerprint, fold, matches_search
from rules.dice.rolls import Check
from rules.edits.health import is_out
from rules.sheet import Sheet
from rules.skills import SkillRow

MOST_FOUND = 8


class RollCallForm(RollForm):
    """What the party is to roll, and who of it."""

    title = _("Ask for a roll")

    def __init__(
        self, request: HttpRequest, campaign: Campaign, party: Mapping[Character, Sheet]
    ) -> None:
        super().__init__(request)
        field = NameField(label=_("Find a skill"), required=False, widget=forms.SearchInput)
        offered = _demands(campaign, list(party.values()), self.ask("find", field) or "")
        names = {key: text(each.name) for key, each in offered.items()}
        what = self.choose("what", _("Everyone rolls"), names, "per")
        modifier, misfortune = self.ask_modifier(), self.ask_misfortune()
        self.demand = replace(offered[what], modifier=modifier, misfortune=misfortune)
        self.ask_secret(is_gm=True)
        self.common = list(self)

        self.sides: list[Side] = []
        # Those who are ticked, and can roll it.
        self.checks: dict[Character, Check] = {}
        for record, sheet in party.items():
            is_ticked = self.tick(
                f"with_{record.pk}", record.name, not is_out(sheet.character.play)
            )
            check = self.demand.check_for(sheet)
            if check and is_ticked:
                self.checks[record] = check
            self.sides.append(Side(record.name, check, [self[f"with_{record.pk}"]]))

    def clean(self) -> dict[str, Any]:
        if not self.checks:
            self.add_error(None, _("Tick at least one character who can roll that."))
        return self.cleaned_data


class PartyRollForm(RollCallForm):
    """The same, rolled at once by the GM."""

    title = _("Roll for the party")

    def __init__(
        self, request: HttpRequest, campaign: Campaign, party: Mapping[Character, Sheet]
    ) -> None:
        super().__init__(request, campaign, party)
        self._attempts: list[tuple[Attempt, bool]] = []
        for side, (record, sheet) in zip(self.sides, party.items(), strict=True):
            roller = self.ask_dice(f"dice_{record.pk}")
            side.fields.append(self[f"dice_{record.pk}"])
            if check := self.checks.get(record):
                attempt = Attempt(record.name, record.pk, record.npc, check, roller)
                self._attempts.append((attempt, self.demand.is_fright_for(sheet)))

    def events(self) -> list[Event]:
        rolled = (lone_rolls.roll_check(*each, DiceRoller()) for each in self._attempts)
        return [event for events in rolled for event in events]


class CalledRollForm(RollForm):
    """A player's answer to a roll call. The GM has chosen all but the dice."""

    def __init__(self, request: HttpRequest, check: Check) -> None:
        super().__init__(request)
        self.check, self.title, self.sums = check, text(check.name), level_text(check)
        self.roller = self.ask_dice()


def _demands(campaign: Campaign, sheets: list[Sheet], typed: str) -> dict[str, Demand]:
    """Return the party's attributes and skills, or those that a search finds, by a stable key.

    A search also finds the skills that nobody has learned.
    """
    lines = (line for sheet in sheets for line in checks.rollable_attributes(sheet))
    offered = {line.key: Demand(line.name, attribute=line.key) for line in lines}
    offered |= _skills(x.row for sheet in sheets for x in sheet.skills.values() if x.level)
    if not typed.strip():
        return offered
    matching = {
        key: each for key, each in offered.items() if matches_search(typed, *each.name.spellings)
    }
    found = (x.value for x in search(campaign.supplements.all(), ["skills"], typed)[:MOST_FOUND])
    others = _skills(SkillRow.first(each) for each in found if not each.needs_specialization)
    return (matching | others) or offered


def _skills(rows: Iterable[SkillRow]) -> dict[str, Demand]:
    """Return a demand for each of these skills, untrained, sorted and by a hash of its name."""
    return {
        fingerprint(fold(text(row.name))): Demand(
            row.name, skill=SkillRow(entry=row.entry, specialization=row.specialization, points=0)
        )
        for row in sorted(rows, key=lambda row: fold(text(row.name)))
    }
