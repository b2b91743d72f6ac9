from decimal import Decimal

import pytest

from charsheet.formats.effect_notation import read_effect, read_use, write_effect, write_use
from charsheet.supplements.services.bundled import read_bundled
from rules.core.criteria import Match
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.entries.bonuses import AttributeBonus, DRBonus, SkillBonus
from rules.entries.effects import Effect, Repeat
from rules.entries.uses import Use

POISONED = Effect(name=Text("Poisoned", "Envenenado"), repeat=Repeat(amount="1", every=600))


@pytest.mark.parametrize(
    ("written", "use"),
    [
        ("Heals 1d6 HP.", Use(amount="1d6", heals=True)),
        ("cura 2 PV por PF", Use(amount="2", heals=True, per_fp=True)),
        (
            "restores 2d6 + 1 FP; reusable",
            Use(amount="2d6+1", heals=True, pool="fp", reusable=True),
        ),
        ("injures 2d, HT−2 resists", Use(amount="2d", roll="ht", modifier=-2)),
        ("envenenado", Use(effect=POISONED)),
        ("termina Envenenado, ends Bleeding", Use(cures=(POISONED.name, Text("Bleeding")))),
        ("se gasta", Use()),
    ],
)
def test_a_use_is_read_in_either_language(written, use):
    assert read_use(written, [POISONED]) == use


def test_an_effect_has_bonuses_a_condition_a_repeat_and_a_duration():
    effect = read_effect(
        "+2 FUE, DR +1, Stealth -3, stunned, quita 1d6 PV cada 10 min (SAL-1 termina), for 1 hour"
    )
    assert effect.bonuses == (
        AttributeBonus(to="attribute", attribute="st", amount=Decimal(2)),
        DRBonus(to="dr", places=("all",), amount=Decimal(1)),
        SkillBonus(to="skill", name=Match("Stealth"), amount=Decimal(-3)),
    )
    assert effect.repeat == Repeat(amount="1d6", every=600, roll="ht", modifier=-1, success="ends")
    assert (effect.condition, effect.seconds) == ("stunned", 3600)


@pytest.mark.parametrize(
    "written",
    [
        "lights a room",
        "heals 0 HP",
        "heals 999d6",
        "for ever",
        "for 0 s",
        "Luck resists",
        "mends 1d6+1",
    ],
)
def test_what_cannot_be_read_is_refused(written):
    with pytest.raises(Refusal):
        read_use(written)


@pytest.mark.parametrize("language", ["en", "es"])
def test_all_that_is_bundled_is_read_as_it_is_written(language):
    effects = [effect for each in read_bundled() for effect in each.effects]
    uses = [x.use for each in read_bundled() for x in (*each.items, *each.skills) if x.use]
    assert len(effects) == 12
    for effect in effects:
        read = read_effect(write_effect(effect).read(language))
        assert (read.bonuses, read.repeat) == (effect.bonuses, effect.repeat)
        assert read.seconds == effect.seconds
    for written in (write_use(use).read(language) for use in uses):
        assert write_use(read_use(written, effects)).read(language) == written
