import re

import pytest

from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.services.bundled import load_bundled, read_bundled
from charsheet.supplements.store.search import search
from rules.character import Build, Character
from rules.core.text import Text
from rules.sheet import compute
from rules.skills import SkillRow

pytestmark = pytest.mark.django_db

LONGEST_LINE = 110
THE_THIRTY = {
    ("dx", "E"): "Cuchillo, Pelea, Arma de Fuego",
    ("dx", "A"): "Hacha-Maza, Sigilo, Montañismo, Conducir",
    ("iq", "E"): "Primeros Auxilios",
    ("iq", "A"): "Engatusar, Discreción, Arquitectura, Interrogación, Criminología, Actuar",
    ("iq", "H"): "Ingeniería, Psicología, Química, Geología, Diplomacia, Antropología, "
    "Arqueología, Geografía, Historia, Lingüística",
    ("iq", "VH"): "Biología, Física, Taumatología",
    ("per", "A"): "Supervivencia, Buscar",
    ("per", "H"): "Detectar Mentiras",
}


def core(kind):
    entries = Entry.objects.filter(supplement__slug="core", kind=kind)
    return {entry.value.name.es: entry.value for entry in entries}


def bundled(*sections):
    return [entry for each in read_bundled() for name in sections for entry in getattr(each, name)]


def spells():
    return [skill for skill in bundled("skills") if skill.is_magic]


def single_needs(prerequisites):
    for need in prerequisites:
        yield from single_needs(need.parts) if need.parts else [need]


def test_the_thirty_skills_keep_their_attribute_and_difficulty():
    expected = {name: kind for kind, names in THE_THIRTY.items() for name in names.split(", ")}
    skills = core("skills")
    assert len(expected) == 30
    assert {
        name: (skills[name].attribute, skills[name].difficulty) for name in expected
    } == expected


def test_four_skills_need_a_specialization():
    needing = {name for name, skill in core("skills").items() if skill.needs_specialization}
    assert needing == {"Ingeniería", "Geografía", "Arma de Fuego", "Conducir"}


def test_skills_carry_their_untrained_default():
    penalties = {"E": [-4], "A": [-5], "H": [-6], "VH": []}
    for skill in core("skills").values():
        own = [each.modifier for each in skill.defaults if each.attribute == skill.attribute]
        assert own == penalties[skill.difficulty]


def test_every_bundled_entry_is_in_both_languages():
    for entry in Entry.objects.all():
        assert entry.value.name.en
        assert entry.value.name.es
        assert bool(entry.value.description.en) == bool(entry.value.description.es)


def test_every_bundled_entry_has_a_description_of_one_line_in_both_languages():
    for entry in bundled("skills", "traits", "items"):
        for line in (entry.description.en, entry.description.es):
            assert 0 < len(line) < LONGEST_LINE, entry.id
            assert "\n" not in line, entry.id


def test_every_skill_bonus_names_a_skill_that_exists():
    names = [skill.name for skill in core("skills").values()]
    bonuses = [b for each in bundled("traits", "items") for b in each.bonuses if b.to == "skill"]
    assert bonuses
    for bonus in bonuses:
        assert any(name.matches(Text(bonus.name.words)) for name in names)


def test_the_prerequisites_of_every_spell_name_things_that_exist():
    needs = [(spell, need) for spell in spells() for need in single_needs(spell.prerequisites)]
    assert needs
    for spell, need in needs:
        others = [each for each in spells() if each is not spell]
        most = {
            "spell": sum(need.name.accepts(each.name) for each in others),
            "spell_college": sum(need.name.accepts_tags(each.colleges) for each in others),
            "trait": sum(x.max_level or 0 for x in bundled("traits") if need.name.accepts(x.name)),
        }
        if need.kind == "attribute":
            assert need.attributes == ("iq",), spell.id
        else:
            assert 1 <= need.bound.number <= most[need.kind], spell.id


def test_every_spell_has_a_cost_and_a_time_that_read_in_either_language():
    assert spells()
    for spell in spells():
        facts = dict(spell.facts)
        assert {"casting_cost", "casting_time"} <= facts.keys(), spell.id
        assert "duration" in facts or "maintenance_cost" not in facts, spell.id
        for key, value in facts.items():
            pattern = r"\d+(-\d+)?" if key.endswith("_cost") else r"\d+ (s|min|h)"
            assert re.fullmatch(pattern, value), spell.id


def test_the_attack_of_a_spell_has_a_level_and_damage_on_a_sheet():
    rows = {spell.id: SkillRow.first(spell) for spell in spells() if spell.attacks}
    assert rows
    sheet = compute(Character(build=Build(skills=rows)))
    for key in rows:
        assert sheet.attacks[f"{key}-0"].level
        assert sheet.attacks[f"{key}-0"].damage


def test_a_new_release_updates_entries_in_place():
    before = set(Entry.objects.values_list("pk", "key", "name_es"))
    Supplement.objects.update(digest="of an older file")
    Entry.objects.filter(key="stealth").update(name_es="outdated")
    Supplement.objects.get(slug="core").entries.create(kind="skills", key="dropped", data={})
    load_bundled()
    assert set(Entry.objects.values_list("pk", "key", "name_es")) == before


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("LINGUISTICA", "linguistics"),
        ("arquitéctura", "architecture"),
        ("lockp", "lockpicking"),
        ("cerraduras forzar", "lockpicking"),
        ("pistola", "guns"),
        ("lanza", "spear"),
    ],
)
def test_search_ignores_accents_and_case_and_knows_both_languages(typed, first):
    assert search(Supplement.objects.all(), ["skills"], typed).first().key == first


@pytest.mark.parametrize("typed", ["%", "_", "a\0' or 1"])
def test_what_is_typed_in_a_search_stays_text(typed):
    assert not search(Supplement.objects.all(), ["skills"], typed)
