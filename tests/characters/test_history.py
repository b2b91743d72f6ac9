from functools import partial

import pytest

from charsheet.characters.models import Action
from charsheet.characters.services import actions
from rules.core.refusals import Refusal
from rules.edits import attributes
from tests.factories import CharacterFactory
from tests.pages import Builder, select, shown, texts


def undo(builder, action):
    return builder.post(f"history/{action.pk}/undo/")


def latest():
    return Action.objects.latest("pk")


def test_the_history_tells_each_change_with_its_cost(builder):
    key = builder.add("skills", "architecture")
    builder.post(f"skills/{key}/level/", value="13")
    builder.post(f"skills/{key}/level/", value="15")
    builder.post("attributes/st/step/", steps="1")
    builder.post("pools/hp/step/", steps="-1")
    builder.post("points/award/", points="3", reason="The crypt")
    assert texts(builder.get("history/"), ".history p") == [
        "Awarded +3: The crypt",
        "Current HP 11 → 10",
        "ST 10 → 11, +10",
        "Architecture IQ+3 → IQ+5, +8",
        "Architecture IQ-1 → IQ+3, +11",
        "Added Architecture IQ-1, +1",
    ]


def test_undo_walks_back_through_all_three_kinds_of_state(builder):
    states = [builder.sheet.character]
    trait = builder.add("traits", "curious")
    for path, data in [
        (f"traits/{trait}/control/", {"value": "6"}),
        ("attributes/basic_speed/step/", {"steps": "1"}),
        ("notes/", {"notes": "Owes the smith"}),
        ("state/", {"in_play": "true"}),
        ("pools/fp/step/", {"steps": "-1"}),
        ("points/award/", {"points": "5"}),
        (f"traits/{trait}/remove/", {}),
    ]:
        states.append(builder.sheet.character)
        assert builder.post(path, **data).status_code == 200
    for state in reversed(states):
        builder.post("undo/")
        assert builder.sheet.character == state
    assert shown(builder.post("undo/"), ".refusal") == "There is nothing of yours to undo."


def test_an_earlier_change_is_undone_without_touching_later_ones(builder):
    builder.post("attributes/st/step/", steps="1")
    strength = latest()
    builder.post("attributes/dx/step/", steps="1")
    undo(builder, strength)
    assert builder.sheet.character.build.adjustments == {"dx": 1}
    assert "already undone" in shown(undo(builder, strength), ".refusal")


@pytest.mark.parametrize("later", ["step/", "remove/"])
def test_undo_is_refused_if_a_later_action_changed_the_same_fields(builder, later):
    key = builder.add("skills", "stealth")
    builder.post(f"skills/{key}/step/", steps="1")
    raised = latest()
    builder.post(f"skills/{key}/{later}", steps="1")
    assert "changed again later" in shown(undo(builder, raised), ".refusal")


def test_undo_is_checked_like_any_purchase(builder):
    builder.post("points/starting/", value="0")
    builder.post("state/", in_play="true")
    builder.add("traits", "bad-temper")
    took_it = latest()
    builder.post("attributes/st/step/", steps="1")
    assert shown(undo(builder, took_it), ".refusal") == "Needs 10 points, 0 left."


def test_an_undo_can_be_redone_and_undone_again(builder):
    builder.post("attributes/st/step/", steps="1")
    builder.post("undo/")
    undo(builder, latest())
    assert builder.sheet.attributes["st"].value == 11
    builder.post("undo/")
    assert builder.sheet.attributes["st"].value == 10


def test_saving_the_same_value_leaves_no_entry(builder):
    builder.post("attributes/st/level/", value="10")
    assert not Action.objects.exists()


def test_an_action_on_two_characters_is_all_or_nothing(client, user, builder):
    other = Builder(client, CharacterFactory(owner=user))

    def raise_both(*steps):
        pks = (builder.record.pk, other.record.pk)
        edits = {
            pk: partial(attributes.step, key="st", steps=n)
            for pk, n in zip(pks, steps, strict=True)
        }
        actions.apply_edits(user=user, edits=edits)

    with pytest.raises(Refusal):
        raise_both(1, -10)
    assert builder.sheet.points.spent == 0

    raise_both(1, 2)
    builder.post("undo/")
    assert (builder.sheet.points.spent, other.sheet.points.spent) == (0, 0)


def test_writing_on_is_one_entry_and_replacing_is_another(builder):
    for notes in ("Owes", "Owes the smith", "Paid"):
        builder.post("notes/", notes=notes)
    for expected in ("Owes the smith", ""):
        builder.post("undo/")
        assert builder.sheet.character.profile.notes == expected


def test_a_redo_is_called_one_and_can_be_undone(builder):
    builder.post("attributes/st/step/", steps="1")
    for told, button in (("Undid", "Redo"), ("Redid", "Undo"), ("Undid", "Redo")):
        builder.client.post(
            select(builder.get("history/"), ".history button")[0].attrs["formaction"]
        )
        latest = texts(builder.get("history/"), ".history li")[0]
        assert (latest.split()[0], latest.split()[-1]) == (told, button)


def test_history_names_each_wish_and_writes_decimals_as_the_reader_does(builder):
    builder.post("attributes/st/wish/")
    builder.post("wishes/st/forget/")
    builder.post("attributes/basic_speed/level/", value="5.75")
    assert texts(builder.get("history/"), ".history p") == [
        "Basic Speed 5 → 5.75, +15",
        "Took ST off the wish list",
        "Wished for ST 11",
    ]
    page = builder.client.get(builder.url + "history/", headers={"Accept-Language": "es"})
    assert texts(page, ".history p")[0] == "Vel Base 5 → 5,75, +15"
