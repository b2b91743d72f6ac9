"""CI times nothing, but the benchmark's data must still be fit to run."""

from charsheet.characters.models import Character
from scripts.benchmark import club


def test_its_big_sheet_can_be_approved(db):
    source = club.catalogue(club.BIG_SHEET)
    _, (player,) = club.party(source, club.sheet_from(source), 1)
    assert len(player.skills) == 60
    assert Character.objects.get().in_play
