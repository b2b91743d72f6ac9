"""The name of each optional rule and what it does, by its campaign setting."""

from django.utils.translation import gettext_lazy as _

OPTIONAL_RULES = {
    "reach_rule": (
        _("Optional rule: reach advantage"),
        _(
            "On the first turn of a melee, a weapon that is half a metre or more shorter attacks "
            "with a Misfortune die. From then on, the longer one does if it has a minimum range."
        ),
    ),
    "range_rule": (
        _("Optional rule: range and size"),
        _(
            "A ranged attack is −4 at 10 m and −10 at 100 m, and adds its target's size. "
            "From the first of a weapon's two ranges on, its damage is halved."
        ),
    ),
    "shock_rule": (
        _("Optional rule: shock"),
        _("Each HP lost is −1 to DX, IQ and their skills on the next turn, down to −4."),
    ),
    "knockdown_rule": (
        _("Optional rule: knockdown"),
        _("An injury of more than half of full HP takes a HT roll not to fall stunned."),
    ),
    "repeated_defense_rule": (
        _("Optional rule: repeated defenses"),
        _(
            "Between one's own turns there is one Block, and each Parry with the same weapon is "
            "−4 for each earlier one, or −2 with a fencing weapon."
        ),
    ),
    "fright_rule": (
        _("Optional rule: fright"),
        _("A Fright Check is rolled at 13 at most. A failure shows the GM 3d6 plus the margin."),
    ),
}
