"""A sentence for each thing that can happen at the table."""

from typing import Any

from django.utils.translation import gettext_lazy as _

OUTCOMES = {
    "critical_success": _("Critical success"),
    "success": _("Success"),
    "failure": _("Failure"),
    "critical_failure": _("Critical failure"),
}

_ROLLS = {
    "attacks": _("%(who)s attacks %(whom)s with %(what)s"),
    "casts": _("%(who)s casts %(what)s"),
    "asks_gm": _("%(who)s asks the GM for a Quick Contest"),
    "challenges": _("%(who)s challenges %(whom)s to a Quick Contest"),
    "contest_off": _("The challenge of %(who)s is called off"),
    "contest_in_secret": _("The challenge of %(who)s is answered in secret: the GM knows who won"),
    "ends_spell": _("%(who)s ends %(what)s"),
    "pays_upkeep": _("%(who)s pays %(amount)s to keep up %(what)s"),
    "pays_fp": _("%(who)s pays %(amount)s FP"),
    "pays_hp": _("%(who)s pays %(amount)s HP"),
    "defends": _("%(who)s defends: %(what)s"),
    "feint": _("%(who)s feints at %(whom)s with %(what)s"),
    "keep_aim": _("%(who)s rolls %(what)s to keep the aim"),
    "keep_concentration": _("%(who)s rolls %(what)s to keep concentrating"),
    "frightened": _("%(who)s is frightened. Look up %(amount)s: 3d6 plus the margin"),
    "knockdown": _("%(who)s rolls %(what)s against knockdown"),
    "recover": _("%(who)s rolls %(what)s to recover"),
    "resist": _("%(who)s resists the feint with %(what)s"),
    "rolls": _("%(who)s rolls %(what)s"),
    "rolls_damage": _("%(who)s rolls damage for %(what)s"),
    "rolls_dice": _("%(who)s rolls %(what)s: %(amount)s"),
    "stay_conscious": _("%(who)s rolls %(what)s to stay conscious"),
    "survive": _("%(who)s rolls %(what)s to stay alive"),
    "ties": _("%(who)s and %(whom)s tie"),
    "wins": _("%(who)s beats %(whom)s"),
}

_TURNS = {
    "aims": _("%(who)s aims at %(whom)s with %(what)s"),
    "changes_posture": _("%(who)s changes posture: %(what)s"),
    "edited": _("The sheet of %(who)s is changed by hand"),
    "evaluates": _("%(who)s evaluates %(whom)s: +%(amount)s"),
    "given_the_turn": _("The GM gives %(who)s the turn"),
    "joins": _("%(who)s joins the fight"),
    "keeps_casting": _("%(who)s is casting %(what)s. Turns to go: %(amount)s"),
    "keeps_reloading": _("%(who)s is reloading %(what)s. Turns to go: %(amount)s"),
    "keeps_waiting": _("%(who)s goes on waiting"),
    "flees": _("%(who)s gets away"),
    "leaves": _("%(who)s leaves the fight"),
    "passes": _("%(who)s does nothing"),
    "puts_away": _("%(who)s puts away %(what)s"),
    "puts_out": _("%(who)s puts out the fire"),
    "reloads": _("%(who)s reloads %(what)s"),
    "round": _("Round %(amount)s"),
    "skipped": _("The GM skips a roll"),
    "stops_waiting": _("%(who)s stops waiting, and acts"),
    "takes": "%(who)s: %(what)s",
    "wields": _("%(who)s readies %(what)s"),
}

_ATTACKS = {
    "allowed_any_defense": _("The GM allows %(who)s any defense for this roll"),
    "area": _("In the area: %(what)s. Adversity %(amount)s"),
    "feint_fails": _("%(whom)s is not fooled by %(who)s"),
    "feint_works": _("%(who)s fools %(whom)s"),
    "fires": _("%(who)s shoots %(what)s. Rounds spent: %(amount)s"),
    "lands_on": _("The body table gives %(amount)s: %(what)s"),
    "loses_aim": _("%(who)s loses the aim"),
    "loses_concentration": _("%(who)s loses concentration"),
    "no_defense": _("%(who)s has no defense after %(what)s"),
    "no_defense_critical": _("%(who)s has no defense against a critical hit"),
    "reminder": "%(what)s",
    "runs_dry": _("%(who)s has emptied %(what)s"),
    "takes_the_hit": _("%(who)s doesn't defend"),
    "throws": _("%(who)s throws %(what)s"),
    "touches": _("%(who)s hits %(whom)s with %(what)s. The GM says what it does"),
    "wait_reduced": _("%(who)s defended while waiting, so the All-Out Attack becomes an Attack"),
    "wastes_feint": _("%(who)s parries with an unbalanced weapon, and wastes the feint"),
}

_HARM = {
    "breaks": _("%(who)s: %(what)s breaks"),
    "burns": _("%(who)s burns: %(what)s"),
    "catches_fire": _("%(who)s catches fire: %(what)s. Turns: %(amount)s"),
    "dies": _("%(who)s dies"),
    "falls": _("%(who)s falls unconscious"),
    "hits": _("%(who)s hits %(whom)s: %(what)s"),
    "knocked_down": _("%(who)s is stunned, and falls"),
    "recovers": _("%(who)s is no longer stunned"),
    "lethal_wound": _("%(who)s takes a lethal wound"),
    "unhurt": _("%(who)s is not hurt"),
    "wears": _("%(who)s: %(what)s is down to Integrity %(amount)s"),
    "wounded": _("%(who)s takes a %(what)s wound"),
}

_EFFECTS = {
    "effect_begins": "%(who)s: %(what)s",
    "rests": _("%(what)s of rest: %(who)s"),
    "time_passes": _("Time passes (%(what)s): %(who)s"),
    "effect_ends": _("%(who)s: %(what)s ends"),
    "loses_fp": _("%(who)s loses FP: %(what)s"),
    "loses_hp": _("%(who)s loses HP: %(what)s"),
    "regains_fp": _("%(who)s regains FP: %(what)s"),
    "regains_hp": _("%(who)s regains HP: %(what)s"),
    "resist_effect": _("%(who)s rolls to resist: %(what)s"),
}

_USES = {
    "affected": _("%(who)s is now under %(what)s"),
    "cured": _("%(who)s is rid of %(what)s"),
    "loses": _("%(who)s loses %(amount)s %(what)s"),
    "regains": _("%(who)s regains %(amount)s %(what)s"),
    "succumbs": _("%(who)s fails to resist %(what)s"),
    "unaffected": _("%(what)s does nothing for %(who)s"),
    "uses": _("%(who)s uses %(what)s"),
    "uses_on": _("%(who)s uses %(what)s on %(whom)s"),
    "withstands": _("%(who)s resists %(what)s"),
}

EVENTS: dict[str, Any] = {**_EFFECTS, **_ROLLS, **_TURNS, **_ATTACKS, **_HARM, **_USES}

# What a fight is waiting for.
STEPS: dict[str, Any] = {
    "area": _("The GM lays out the area of %(what)s"),
    "burn": _("%(who)s is burning: %(what)s"),
    "cast": _("%(who)s casts a spell"),
    "damage": _("%(who)s rolls damage against %(whom)s"),
    "defense": _("%(who)s defends against %(whom)s: %(what)s"),
    "dose": _("%(who)s rolls for %(what)s on %(whom)s"),
    "withstand": _("%(who)s must roll to resist %(what)s"),
    "feint": _("%(who)s feints at %(whom)s"),
    "keep_aim": _("%(who)s must roll to keep the aim"),
    "keep_concentration": _("%(who)s must roll to keep concentrating"),
    "knockdown": _("%(who)s must roll against knockdown"),
    "recover": _("%(who)s rolls to recover from being stunned"),
    "place": _("%(who)s rolls where %(whom)s is hit"),
    "resist": _("%(who)s must see through the feint of %(whom)s"),
    "resist_effect": _("%(who)s must roll to resist: %(what)s"),
    "repeat": "%(who)s: %(what)s",
    "stay_conscious": _("%(who)s must roll to stay conscious"),
    "strike": _("%(who)s attacks %(whom)s with %(what)s"),
    "survive": _("%(who)s must roll to stay alive"),
}
