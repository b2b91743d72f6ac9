"""What each standard attribute, and each figure, does in play."""

from django.utils.translation import gettext_lazy as _

PURPOSES = {
    "st": _("Lifting, carrying and heavy weapons."),
    "dx": _("Hitting, sneaking and climbing."),
    "iq": _("Knowing, persuading and casting."),
    "ht": _("Staying on your feet, and alive."),
    "will": _("Resisting fear and persuasion."),
    "per": _("Noticing things."),
    "hp": _("The injury that you can take."),
    "fp": _("The effort that you can make."),
    "basic_speed": _("Who acts first, and your Dodge."),
    "basic_move": _("How far you run in a turn."),
    "fright_check": _("Keeping your nerve before a horror."),
    "vision": _("Spotting things."),
    "hearing": _("Catching a faint sound."),
    "taste_smell": _("Telling a poison or a scent."),
    "touch": _("Finding things by feel."),
    "move": _("The metres, or yards, that you run in a turn with your present load."),
    "dodge": _("Roll this or less to avoid an attack."),
    "parry": _("Roll this or less to turn a blow aside with a weapon."),
    "block": _("Roll this or less to stop an attack with a shield."),
    "lift": _("What you can carry without slowing down."),
    "damage": _("Your own strength, for weapons whose damage builds on a thrust or a swing."),
    "load": _("The more that you carry, the lower your Move and your Dodge."),
    "protection": _("Damage Resistance comes off each blow that lands there."),
    "points": _("They buy attributes, advantages and skills. Disadvantages give some back."),
    "attack": _("Roll its level or less to hit. If the target fails to defend, roll its damage."),
}
