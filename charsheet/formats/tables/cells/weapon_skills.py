"""The skill of a weapon: as the table names it, or guessed from the weapon's name."""

from collections.abc import Sequence

from charsheet.formats.tables.vocabulary.words import any_word
from rules.attributes.defaults import Default
from rules.core.text import Text, fold
from rules.skills import Skill, usual_defaults

# Earlier lines win: a "pistola láser" is a beam weapon, and a "lanzacohetes" no spear.
_CLUES = {
    "Beam Weapons": "laser, blaster, plasma, phaser, beam, aturdidor, stunner",
    "Guns (Flamethrower)": "lanzallamas, flamethrower, flamer",
    "Guns (Launcher)": "lanzacohetes, lanzagranadas, lanzamisiles, launcher, bazooka, rpg",
    "Guns (Shotgun)": "escopeta, shotgun, recortada, trabuco",
    "Guns (Submachine Gun)": "subfusil, smg, submachine, metralleta, thompson, uzi, mp5",
    "Guns (Machine Gun)": "ametralladora, machine gun, minigun, gatling",
    "Crossbow": "ballesta, crossbow, arbalest",
    "Guns (Pistol)": "pistola, pistol, revolver, handgun, derringer",
    "Guns (Rifle)": "rifle, fusil, carabina, carbine, mosquete, musket",
    "Bow": "arco, bow, longbow, shortbow",
    "Sling": "honda, sling",
    "Shield": "escudo, shield, rodela, buckler",
    "Throwing": "granada, grenade, dardo, dart, frasco, vial, red, net, rock, piedra, shuriken",
    "Polearm": "alabarda, halberd, guja, glaive, asta, polearm, guadana, scythe",
    "Spear": "lanza, spear, jabalina, javelin, pica, pike, tridente, trident, lance, bayoneta",
    "Two-Handed Sword": "mandoble, espadon, greatsword, espada a dos manos, two-handed sword",
    "Shortsword": "espada corta, shortsword, short sword, machete, gladius, porra, baton",
    "Broadsword": "espada, sword, broadsword, longsword, sable, saber, cimitarra, scimitar, "
    "estoque, rapier, katana, alfanjon, falchion",
    "Flail": "mangual, mayal, flail, nunchaku",
    "Axe/Mace": "hacha, axe, handaxe, battleaxe, greataxe, hatchet, maza, mace, mazo, maul, "
    "martillo, hammer, warhammer, garrote, clava, club, greatclub, pico, pick, lucero, "
    "morningstar, baston, palo, machado, bate, bat, taco, antorcha, torch",
    "Staff": "vara, staff, quarterstaff",
    "Whip": "latigo, whip",
    "Knife": "daga, adaga, dagger, cuchillo, knife, punal, navaja, hoz, sickle, kukri",
    "Brawling": "puno, fist, nudillos, knuckles, cestus, guantelete, kick, claw, bite",
}
_PATTERNS = {skill: any_word(clues) for skill, clues in _CLUES.items()}


def guess_skill(name: str) -> str:
    """Return the English name of the skill that a weapon's name suggests, or ""."""
    folded = fold(name)
    return next((skill for skill, clues in _PATTERNS.items() if clues.search(folded)), "")


def attack_defaults(name: str, known: Sequence[Skill]) -> tuple[Default, ...]:
    """Return what an attack rolls against, for a skill written as "Guns (Rifle)".

    A skill that is not among the `known` ones is taken as DX/A.
    """
    if not name:
        return ()
    general, _, special = (Text(each.strip()) for each in name.removesuffix(")").partition("("))
    for skill in known:
        if skill.name.matches(general):
            return skill.attack_defaults(special)
    for skill in known:
        if any(each.matches(general) for each in skill.specializations) and skill.attribute == "dx":
            return skill.attack_defaults(general)
    return (Default(skill=general, specialization=special or None), *usual_defaults("dx", "A"))
