"""A message for each refusal and problem. Each says what is wrong, and what would fix it."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from charsheet.wording.accounts import ACCOUNTS
from charsheet.wording.api import API
from charsheet.wording.bans import BANS
from charsheet.wording.editing import EDITING
from charsheet.wording.files import FILES
from charsheet.wording.journal import JOURNAL
from charsheet.wording.sharing import SHARING
from charsheet.wording.table import TABLE

_BUILDING = {
    "above_maximum": _("%(name)s can't go above its maximum of %(maximum)s."),
    "attribute_needed": _("%(name)s can't be deleted while these are based on it: %(by)s."),
    "attribute_too_low": _("%(name)s can't go below %(minimum)s."),
    "at_default": _("Level %(level)s comes free, as its default."),
    "bad_adjustment": _("“%(text)s” is not a modifier. Write it like +5, -20%%, x2/3 or +2 CF."),
    "never_settles": _("Formulas and skills keep raising each other, so the figures never settle."),
    "not_for_sale": _("%(name)s follows from its formula, and can't be bought."),
    "nothing_to_build_on": _("%(name)s builds on a skill or an attribute that this sheet lacks."),
    "unmet_prerequisite": _("%(name)s needs %(missing)s."),
    "bad_formula": _("The formula of %(name)s can't be worked out: %(formula)s"),
    "below_table": _("The cost table starts at %(lowest)s for that difficulty."),
    "between_steps": _("%(name)s moves in steps of %(step)s."),
    "budget_already_spent": _("The budget can't go below what is already spent: %(spent)s."),
    "circular_formula": _("The formula of %(name)s depends on itself."),
    "duplicate_skill": _("%(name)s is already on the sheet. Raise that one instead."),
    "duplicate_modifier": _("It already has the modifier %(name)s."),
    "duplicate_trait": _("%(name)s is already on the sheet. Tell the two apart with a detail."),
    "needs_specialization": _("%(name)s needs a specialization."),
    "no_levels": _("%(name)s has no levels."),
    "no_such_control_number": _("%(number)s is not a control number of %(name)s."),
    "not_enough_points": ngettext_lazy(
        "Needs %(needed)s point, %(left)s left.",
        "Needs %(needed)s points, %(left)s left.",
        "needed",
    ),
    "overspent": ngettext_lazy(
        "%(excess)s point over the budget.", "%(excess)s points over the budget.", "excess"
    ),
    "template_too_dear": _(
        "%(name)s costs %(cost)s points, which is over the budget. Take another, or press "
        "“Choose the details” and trim it afterwards."
    ),
    "skill_too_low": _("One point buys %(lowest)s (level %(level)s), the lowest in the table."),
    "changed_since_preview": _("The sheet has changed meanwhile. Look at the difference again."),
    "options_apart": _("Tick the options first. They must stand side by side, in one list."),
    "items_cost_no_points": _("Gear costs no points. Choose it by number."),
    "not_enough_money": _("That takes $%(needed)s, and there is only $%(left)s."),
    "money_overspent": _("The gear costs $%(excess)s more than there is to spend."),
    "money_from_gm": _("Here money comes from the GM, a sale or a gift. You can only lower it."),
    "rounds_are_bought": _("Here rounds are bought. Add %(name)s to the equipment."),
    "trading_needs_play": _(
        "%(name)s can sell, give and receive once the GM has approved the character."
    ),
    "not_that_many": _("%(name)s: there are %(left)s. Choose at least one, and no more than that."),
    "in_several_containers": _("%(name)s is inside a stack of containers. Take it out first."),
    "awaits_review": _("%(name)s came from outside the campaign. The GM has to approve it first."),
    "nothing_to_split": _("There is too little money to split, or nobody to split it among."),
    "not_in_the_party": _("That character is no longer in the party."),
    "already_taken": _("Somebody has just taken that."),
    "nothing_to_loot": _("Tick something that is still there."),
    "party_to_it_left": _("One of those in that transfer has left, so it can't be undone."),
    "undo_unaccounted": _(
        "That changed gear or money outside this campaign's accounts, so it can't be undone here."
    ),
    "too_late_for_a_refund": _(
        "That was bought before the last approval or fight. Sell it, or ask the GM to undo it."
    ),
    "last_one": _("That is the last %(name)s. Sell or discard it instead."),
    "whole_ones": _("%(name)s changes hands in whole numbers."),
    "whole_cents": _("Type an amount above 0, in whole cents."),
    "not_empty": _("%(name)s has things in it. Take them out first, or drop it."),
    "too_many_blanks": _("A row may have up to %(limit)s blanks to fill in."),
    "too_many_modifiers": _(
        "A sheet may apply up to %(limit)s modifiers. "
        "Those of a container count once for each trait in it."
    ),
    "too_entangled": _(
        "The sheet would have too many bonuses, prerequisites and attacks to work out quickly."
    ),
    "formulas_too_long": _("A sheet's formulas may have up to %(limit)s characters in all."),
    "name_too_long": _("A name may have up to %(limit)s characters."),
    "supplement_changed": _("The supplement was changed meanwhile. Nothing was saved: try again."),
    "too_many_rows": _("A list holds at most %(limit)s rows. Remove one first."),
    "trait_too_high": _("%(name)s goes no higher than level %(maximum)s."),
    "trait_too_low": _("%(name)s starts at level 1. Remove it instead."),
    "unfinished": _("Fix this first: %(problem)s"),
    "unknown_attribute": _("%(name)s uses the attribute “%(attribute)s”, which this sheet lacks."),
    "unknown_difficulty": _("“%(difficulty)s” is not a difficulty. Use E, A, H or VH."),
}

_HISTORY = {
    "already_undone": _("That was already undone."),
    "archived": _("This character is archived. Restore it to make changes."),
    "changed_since": _(
        "That was changed again later. Undo the later change first, in its history."
    ),
    "done_elsewhere": _(
        "That set points, a waiver or the start of play somewhere else. It can be undone only "
        "there, and in a campaign only a GM can."
    ),
    "edited_elsewhere": _("Not saved: this was changed elsewhere meanwhile. Save to replace that."),
    "mistyped": "%(reason)s",
    "nothing_to_undo": _("There is nothing of yours to undo."),
    "quota_reached": _("There are already %(limit)s of those, which is the limit."),
    "undo_empties_sheet": _("All that is left to undo is the archetype, which is the whole sheet."),
    "nothing_to_lower": _("No level can go any lower. Remove something, or take a disadvantage."),
    "nothing_to_suggest": _("Charsheet has nothing to suggest here. Do it on the sheet."),
    "nothing_ticked": _("Tick what you want to add."),
    "too_many_ticked": _("Add at most %(limit)s entries at once."),
    "too_many_typed": _("Change at most %(limit)s figures at once."),
    "best_buy_gone": _("The sheet has changed since that was offered. This is the list now."),
    "row_gone": _("That is no longer on the sheet."),
}

_EQUIPMENT = {
    "cannot_hold": _("%(name)s can't go in there."),
    "hands_full": _("That takes more than two hands: %(names)s. Put something away first."),
    "integrity_out_of_range": _("The Integrity of %(name)s goes from 0 to %(maximum)s."),
    "magazine_empty": _("The magazine is empty. Reload first."),
    "no_ammunition": _("No ammunition is at hand for it."),
    "no_rounds_declared": _("Fire at least one round at each target."),
    "no_time_to_reload": _("Actions needed to reload: %(needed)s. Left this turn: %(left)s."),
    "not_for_throwing": _("%(name)s is not a thrown weapon."),
    "nothing_to_reload": _("It needs no reloading."),
    "out_of_reach": _("%(name)s is not at hand."),
    "over_burst": _("Rounds that it can fire in a turn: %(limit)s."),
    "two_shields": _("Only one shield can be wielded. Put the other away first."),
}

_CAMPAIGNS = {
    "changed_meanwhile": _(
        "Not approved: the character changed while you were looking. This is the new difference."
    ),
    "comment_missing": _("Write at least one comment, so that the player knows what to change."),
    "for_character": "%(name)s: %(reason)s",
    "gm_only": _("In a campaign, only a GM can change the budget, waive a problem or start play."),
    "last_gm": _("A campaign needs a GM. Make someone else one first, or delete the campaign."),
    "has_left": _("It has left the campaign."),
    "key_taken": _("%(name)s has the same id as %(other)s. Give it another."),
    "needs_approval": _("That needs the GM's agreement now. Make it as an edit, to propose it."),
    "not_yet_approved": _("%(name)s is a custom item. The GM must approve the character first."),
    "proposal_gone": _("That proposal was already decided or withdrawn."),
    "proposal_outdated": _("The sheet has changed there since, so it must be proposed again."),
    "undo_blocked": _("It can't be undone for %(names)s."),
    "undo_needs_gm": _("That changed other characters, so only a GM of its campaign can undo it."),
    "over_cap": _("%(name)s is above the campaign's cap of %(cap)s."),
    "over_disadvantage_limit": _(
        "Disadvantages give %(taken)s points, and the limit is %(limit)s."
    ),
    "over_quirk_limit": _("Quirks: %(taken)s, and the limit is %(limit)s."),
    "supplement_excluded": _("%(name)s is from a supplement that this campaign doesn't allow."),
}

_PLAY = {
    "actions_spent": _(
        "Actions already spent this turn: %(spent)s. %(name)s doesn't leave so many."
    ),
    "already_in_the_fight": _("%(name)s is already in the fight."),
    "already_blocked": _("Only one Block a turn."),
    "already_retreated": _("Only one retreat a turn."),
    "already_tried": _("The second defense must be a different one."),
    "bad_dice": _("For %(dice)s, type what each die shows, or a total from %(low)s to %(high)s."),
    "fight_is_over": _("The fight has ended."),
    "fight_moved_on": _("The fight had moved on, so nothing was done. This is how it stands now."),
    "gm_sets_conditions": _("In a campaign, only a GM sets conditions."),
    "block_at_range": _("Only a shield blocks a ranged attack."),
    "parry_at_range": _("Of ranged attacks, only a thrown weapon can be parried."),
    "short_of_fp": _("FP fall short by %(short)s. The rest can be paid in HP."),
    "not_cast": _("Cast %(name)s first."),
    "one_use": _("%(name)s is good for one blow. Choose another weapon for the second."),
    "beyond_help": _("%(name)s is dead."),
    "cost_out_of_range": _("%(name)s costs from %(low)s to %(high)s."),
    "custom_use": _("%(name)s is custom. To use it on others, the GM must approve the character."),
    "needs_no_healing": _("%(name)s has nothing to heal, so nothing was spent."),
    "nothing_to_use": _("There is no %(name)s at hand to use on anybody."),
    "use_on_your_turn": _("In a fight, using an item takes a Ready on your turn."),
    "cast_on_your_turn": _("In a fight, a spell is cast on its caster's turn."),
    "nobody_to_forecast": _("A forecast needs one of the party and one NPC who can fight."),
    "already_challenged": _("That challenge is still waiting for its answer."),
    "challenge_gone": _("That challenge has been answered or withdrawn."),
    "lying_down": _("Nobody retreats lying down."),
    "maneuver_forbids": _("%(name)s doesn't allow it."),
    "melee_only": _("That takes a melee weapon."),
    "no_action_left": _("No action is left this turn."),
    "already_done": _("That was already done, and counts once."),
    "no_damage_to_roll": _("%(name)s has no damage to roll."),
    "no_level": _("%(name)s has no level to roll against."),
    "no_such_place": _("The body of %(name)s has no such place."),
    "nobody_to_fight": _("Add somebody to the fight first."),
    "not_balanced": _("%(name)s is unbalanced, and can't strike twice. Use two weapons."),
    "not_begun": _("The fight has not begun."),
    "not_deflectable": _("The GM says that it can't be deflected."),
    "not_in_hand": _("%(name)s is not in hand. Ready it first."),
    "not_in_the_fight": _("That combatant has left the fight."),
    "nothing_in_hand_for_it": _("Nothing in hand can do it."),
    "nothing_to_heal": _("There is nothing to heal."),
    "off_balance": _("Off balance from that parry: no attack this turn."),
    "out_of_range": _("%(name)s carries no farther than %(range)s m."),
    "out_of_the_fight": _("%(name)s is out of the fight."),
    "ranged_only": _("That takes a ranged weapon."),
    "same_posture": _("That is the posture already."),
    "stunned": _("While stunned, the only maneuver is Do Nothing."),
    "target_missing": _("Choose a target."),
    "too_many_combatants": _("A fight holds at most %(limit)s combatants."),
    "too_many_effects": _("A character can be under at most %(limit)s effects. End one first."),
    "too_long_a_time": _("At most %(days)s days can pass at once."),
    "too_much_happens": _("Too much would happen in that time. Pass less of it at once."),
    "too_slow_to_suppress": _("Suppression fire needs Burst %(burst)s or more."),
    "trigger_missing": _("Say what you are waiting for."),
    "waited_for_another": _("The Wait was for %(name)s."),
    "weapon_missing": _("Choose a weapon."),
}

REFUSALS = {
    **_PLAY,
    **_CAMPAIGNS,
    **_BUILDING,
    **_HISTORY,
    **_EQUIPMENT,
    **ACCOUNTS,
    **API,
    **EDITING,
    **TABLE,
    **BANS,
    **JOURNAL,
    **SHARING,
    **FILES,
}
