from django.urls import URLPattern, URLResolver, include, path

from charsheet.characters.views.edit_routes import PLAYING
from charsheet.play.intentions import AT_THE_TABLE
from charsheet.play.views import encounters, fighting, rolls, sheet, table
from rules.combat import moves, turns

app_name = "play"

one_seat = [
    path("roll/dodge/", rolls.roll, {"kind": "dodge"}, name="dodge"),
    path("roll/<slug:kind>/<key>/", rolls.roll, name="roll"),
    *(each.served_by(sheet.intend) for each in (*PLAYING, *AT_THE_TABLE)),
]

one_moment = [
    path("act/", fighting.act, name="act"),
    path("answer/", fighting.answer, name="answer"),
    path("reload/<key>/", fighting.reload, name="reload"),
    path("put-out/", fighting.put_out, name="put_out"),
    path("end-turn/", fighting.end_turn, name="end_turn"),
    path("trigger/<combatant>/", fighting.trigger, name="trigger"),
    path("begin/", fighting.direct, {"move": turns.begin}, name="begin"),
    path("skip/", fighting.direct, {"move": moves.skip}, name="skip"),
    path("give-turn/<combatant>/", fighting.direct, {"move": turns.give_turn}, name="give_turn"),
    path("remove/<combatant>/", fighting.direct, {"move": turns.leave}, name="remove"),
]

one_encounter: list[URLPattern | URLResolver] = [
    path("", encounters.show, name="encounter"),
    path("add/", encounters.add, name="add"),
    path("quick-npc/", encounters.add_quick_npc, name="quick_npc"),
    path("end/", encounters.end, name="end"),
    path("resume/", encounters.resume, name="resume"),
    path("delete/", encounters.delete, name="delete"),
    path("undo/<int:move_pk>/", fighting.undo, name="undo"),
    path("speed/<combatant>/", fighting.set_speed, name="speed"),
    path("combatants/<combatant>/", sheet.show_combatant, name="combatant"),
    path("combatants/<combatant>/", include((one_seat, "combatant"))),
    path("<slug:moment>/", include(one_moment)),
]

one_campaign: list[URLPattern | URLResolver] = [
    path("table/", table.show, name="table"),
    path("contest/", rolls.contest, name="contest"),
    path("party-roll/", rolls.party, name="party_roll"),
    path("encounters/new/", encounters.create, name="new_encounter"),
    path("encounters/<int:encounter_pk>/", include(one_encounter)),
]

urlpatterns = [
    path("characters/<int:pk>/play/", sheet.show_character, name="sheet"),
    path("characters/<int:pk>/play/", include((one_seat, "character"))),
    path("campaigns/<int:pk>/", include(one_campaign)),
]
