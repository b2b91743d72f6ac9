"""What one user may do with one character, by asking `access`."""

from django.db.models import BooleanField, ExpressionWrapper

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters.models import Character


def rights(user: User, record: Character) -> dict[str, bool]:
    asked = {
        "is_gm": access.characters_to_review(user),
        "manages": access.characters_to_manage(user),
        "insider": access.characters_to_edit(user),
    }
    questions = {name: ExpressionWrapper(q, BooleanField()) for name, q in asked.items()}
    found = Character.objects.values(**questions).get(pk=record.pk)
    answers = {name: bool(answer) for name, answer in found.items()}
    editable = answers["insider"] and not record.archived
    sets_budget = editable and (answers["is_gm"] or not record.campaign_id)
    return {**answers, "editable": editable, "sets_budget": sets_budget}
