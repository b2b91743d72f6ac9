"""Templates, containers and the checklist give a player in play nothing that a GM must accept."""

from charsheet.characters.models import Character
from tests.characters.test_templates import Steps, import_templates, needing_skill
from tests.formats.gct import folk, template_file, trait
from tests.pages import shown


def allow(table, **templates):
    import_templates(table.gm, **templates)
    table.gm.post(f"{table.url}allow/{table.gm_member.user.supplements.get().slug}/")


def magery(cost, **fields):
    return template_file(traits=[trait("Magery", cost, levels=1, points_per_level=10, **fields)])


def test_merged_levels_are_paid_for_at_the_approved_price(table):
    allow(table, Adept=magery(5))
    Steps(table.player, "adept").press("apply")
    table.approve()
    Steps(table.player, "adept").press("apply")
    (line,) = table.player.sheet.traits.values()
    assert (line.level, table.player.sheet.points.spent) == (2, 25)


def test_a_merge_that_changes_what_a_trait_is_waits_for_the_gm(table):
    allow(table, Adept=magery(5), Cursed=magery(-20))
    Steps(table.player, "adept").press("apply")
    table.approve()
    approved = table.player.sheet.character
    Steps(table.player, "cursed").press("apply")
    assert (table.player.sheet.character, table.player.record.proposals.count()) == (approved, 1)


def test_removing_an_ancestry_with_its_contents_waits_for_the_gm(table):
    allow(table, Dwarf=folk("Dwarf"))
    Steps(table.player, "dwarf").press("apply")
    table.approve()
    approved = table.player.sheet.character
    (key,) = (key for key, row in approved.build.traits.items() if row.entry.container)
    table.player.post(f"traits/{key}/remove/", contents="remove")
    assert (table.player.sheet.character, table.player.record.proposals.count()) == (approved, 1)


def test_a_fix_that_waits_for_the_gm_says_so(table):
    allow(table, Sage=template_file(skills=[needing_skill("Stealth")]))
    stealth = table.player.add("skills", "stealth")
    Steps(table.player, "sage").press("apply")
    table.approve()
    # No edit in play may break a prerequisite, so the row is taken from under it.
    table.player.record.skills.filter(key=stealth).delete()
    Character.objects.update_with_revision()
    (lore,) = table.player.sheet.skills
    assert shown(table.player.post(f"checklist/remove-{lore}/"), "#done") == (
        "It is proposed to the GM."
    )
    assert lore in table.player.sheet.skills
