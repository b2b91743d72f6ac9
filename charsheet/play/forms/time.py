"""The form for passing time or resting, which follows what has been chosen so far."""

from secrets import randbelow
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from charsheet.formats.effect_notation import read_duration
from charsheet.play.forms.live import LiveForm
from charsheet.play.services.company import Company
from charsheet.supplements.forms.effects import NotationField
from charsheet.wording.numbers import duration
from rules.core import limits
from rules.core.durations import DAY, HOUR, MINUTE
from rules.core.refusals import Refusal
from rules.edits import spells
from rules.edits.time import LONGEST, Passage

USUAL_TIMES = (MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 7 * DAY)


class TimeForm(LiveForm):
    """Its answers are a `passage`, the `keys` of those who spend it, and a `seed` for the dice."""

    def __init__(self, request: HttpRequest, company: Company) -> None:
        super().__init__(request, "time")
        is_rest = "rest" in request.GET
        ways = {"pass": _("Pass time"), "rest": _("Rest")}
        usual = "rest" if is_rest else "pass"
        how = self.choose("how", _("What they do"), ways, usual, widget=forms.RadioSelect)
        times = {str(each): duration(each) for each in USUAL_TIMES}
        usual = str(8 * HOUR if is_rest else 10 * MINUTE)
        picked = self.choose("usual", _("For how long"), times, usual, widget=forms.RadioSelect)
        typed = self.ask(
            "other", NotationField(_("Or another time"), _("Such as 10 min"), _read_time)
        )
        self.common = list(self)
        # What is typed and can't be read yet must not pass for the time that is ticked.
        self.is_clear = bool(typed or not (self.initial["other"] or "").strip())

        members = company.members.items()
        self.keys = [key for key, x in members if self.tick(f"with_{key}", x.name, not x.npc)]
        self.who = [self[f"with_{key}"] for key in company.members]
        has_casters = any(spells.kept_up(each.sheet) for each in company.members.values())
        pays = not has_casters or self.tick("pays", _("Casters pay to keep their spells up"), True)
        self.passage = Passage(typed or int(picked), how == "rest", pays)
        seed = forms.IntegerField(initial=randbelow(limits.MEASURE), widget=forms.HiddenInput)
        self.seed: int = self.ask("seed", seed)

    def clean(self) -> dict[str, Any]:
        if not self.keys:
            self.add_error(None, gettext("Tick at least one character."))
        return self.cleaned_data


def _read_time(typed: str) -> int:
    seconds = read_duration(typed)
    if seconds > LONGEST:
        raise Refusal("too_long_a_time", days=LONGEST // DAY)
    return seconds
