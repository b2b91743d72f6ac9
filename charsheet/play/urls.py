"""The routes of the play view, a campaign's table and its encounters."""

from django.urls import URLPattern, URLResolver, include, path

from charsheet.characters.views.edit_routes import PLAY_ROUTES
from charsheet.play.services.casting import edit_kept_spell
from charsheet.play.services.played_character import set_condition
from charsheet.play.views import (
    automatic_play,
    best_buys,
    cards,
    contests,
    effects,
    encounters,
    fights,
    forecasts,
    loot,
    notifications,
    roll_calls,
    rolls,
    sheet,
    table,
    time,
    uses,
)
from charsheet.play.views.edit_routes import KEPT_SPELL_ROUTES, PLAY_VIEW_ROUTES, SET_CONDITION

app_name = "play"

one_played_character = [
    path("roll/", rolls.find_roll, name="find_roll"),
    path("roll/dodge/", rolls.roll, {"kind": "dodge"}, name="dodge"),
    path("roll/items/<key>/", uses.use_item, name="use_item"),
    path("roll/<slug:kind>/<key>/", rolls.roll, name="roll"),
    path("undo/<int:action_pk>/", sheet.undo, name="undo"),
    path("effects/", effects.on_play_view, name="effects"),
    path("give/", sheet.give, name="give_money"),
    path("items/<key>/give/", sheet.give, name="give"),
    path("items/<key>/sell/", sheet.sell, name="sell"),
    *(each.url_pattern(sheet.apply_edit, service=edit_kept_spell) for each in KEPT_SPELL_ROUTES),
    *(each.url_pattern(sheet.apply_edit) for each in (*PLAY_ROUTES, *PLAY_VIEW_ROUTES)),
    SET_CONDITION.url_pattern(sheet.apply_edit, service=set_condition),
]

one_characters_best_buys = [
    path("", best_buys.show, name="best_buys"),
    path("spare/swap/", best_buys.take_back_spare, name="take_back_spare"),
    path("<slug:purchase_id>/buy/", best_buys.buy, name="buy_best"),
    path("<slug:purchase_id>/wish/", best_buys.wish, name="wish_for_best"),
    path("<slug:purchase_id>/swap/", best_buys.swap, name="swap_for_best"),
]

one_card = [
    each.url_pattern(cards.edit_pool) for each in PLAY_ROUTES if each.route.startswith("pools/")
]

one_fight_state = [
    path("act/", fights.act, name="act"),
    path("answer/", fights.answer, name="answer"),
    path("play/", fights.play_npcs, name="play_npcs"),
    path("reload/<key>/", fights.reload, name="reload"),
    path("put-out/", fights.put_out, name="put_out"),
    path("spells/<key>/upkeep/", fights.pay_upkeep, name="pay_upkeep"),
    path("spells/<key>/end/", fights.end_spell, name="end_spell"),
    path("end-turn/", fights.end_turn, name="end_turn"),
    path("trigger/<combatant>/", fights.trigger, name="trigger"),
    path("keep-waiting/", fights.keep_waiting, name="keep_waiting"),
    path("allow-defense/", fights.allow_defense, name="allow_defense"),
    path("multiply/", fights.multiply, name="multiply"),
    path("begin/", fights.begin, name="begin"),
    path("skip/", fights.skip, name="skip"),
    path("give-turn/<combatant>/", fights.give_turn, name="give_turn"),
    path("remove/<combatant>/", fights.remove, name="remove"),
]

one_encounter: list[URLPattern | URLResolver] = [
    path("", encounters.show, name="encounter"),
    path("add/", encounters.add, name="add"),
    path("quick-npc/", encounters.add_quick_npc, name="quick_npc"),
    path("forecast/", forecasts.show, name="forecast"),
    path("effects/", effects.in_fight, name="fight_effects"),
    path("loot/", loot.loot, name="loot"),
    path("end/", encounters.end, name="end"),
    path("resume/", encounters.resume, name="resume"),
    path("delete/", encounters.delete, name="delete"),
    path("undo/<int:move_pk>/", fights.undo, name="undo"),
    path("speed/<combatant>/", fights.set_speed, name="speed"),
    path("keep-playing/", automatic_play.keep_playing, name="keep_playing"),
    path("take-over/", automatic_play.take_over, name="take_over_all"),
    path("take-over/<combatant>/", automatic_play.take_over, name="take_over"),
    path("mook/<combatant>/", automatic_play.set_mook, name="mook"),
    path("orders/<combatant>/", automatic_play.give_orders, name="orders"),
    path("auto-rolls/<slug:roll>/", automatic_play.set_auto_roll, name="auto_roll"),
    path("combatants/<combatant>/", sheet.show_combatant, name="combatant"),
    path("combatants/<combatant>/", include((one_played_character, "combatant"))),
    path("<slug:moment>/", include(one_fight_state)),
]

one_campaign: list[URLPattern | URLResolver] = [
    path("table/", table.show, name="table"),
    path("characters/<int:character_pk>/", include((one_card, "card"))),
    path("roll-calls/new/", roll_calls.ask, name="ask_for_roll"),
    path("roll-calls/<int:roll_call_pk>/", roll_calls.roll_from_table, name="roll_call"),
    path("roll-calls/<int:roll_call_pk>/close/", roll_calls.close, name="close_roll_call"),
    path("called-rolls/<int:called_roll_pk>/", roll_calls.answer, name="called_roll"),
    path("effects/", effects.at_table, name="effects"),
    path("log/<int:log_pk>/undo/", table.undo_entry, name="undo_entry"),
    path("time/", time.at_table, name="time"),
    path("contest/", contests.contest, name="contest"),
    path("challenges/<int:challenge_pk>/", contests.answer, name="challenge"),
    path("challenges/<int:challenge_pk>/call-off/", contests.call_off, name="call_off"),
    path("forecast/", forecasts.show, name="new_forecast"),
    path("party-roll/", rolls.party_roll, name="party_roll"),
    path("encounters/new/", encounters.create, name="new_encounter"),
    path("encounters/<int:encounter_pk>/", include(one_encounter)),
]

urlpatterns = [
    path("calls/<int:pk>/", notifications.show, name="calls"),
    path("characters/<int:pk>/play/", sheet.show_character, name="sheet"),
    path("characters/<int:pk>/play/time/", time.on_play_view, name="own_time"),
    path("characters/<int:pk>/play/", include((one_played_character, "character"))),
    path("characters/<int:pk>/best-buys/", include(one_characters_best_buys)),
    path("campaigns/<int:pk>/", include(one_campaign)),
]
