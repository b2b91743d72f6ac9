import pytest

from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.services.bundled import load_bundled
from charsheet.supplements.store.search import search
from rules.text import Text

pytestmark = pytest.mark.django_db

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


def test_every_skill_bonus_names_a_skill_that_exists():
    names = [skill.name for skill in core("skills").values()]
    bonuses = [b for trait in core("traits").values() for b in trait.bonuses if b.to == "skill"]
    assert bonuses
    for bonus in bonuses:
        assert any(name.means(Text(bonus.name.words)) for name in names)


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
