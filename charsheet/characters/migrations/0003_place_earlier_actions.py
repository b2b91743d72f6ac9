from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import OuterRef, Subquery


def place_actions(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An award says where it was given. Any other action goes where its character is now."""
    database = schema_editor.connection.alias
    actions = apps.get_model("characters", "Action").objects.using(database)
    changes = apps.get_model("characters", "Change").objects.using(database)

    own = changes.filter(action=OuterRef("pk")).order_by("pk")
    actions.update(campaign=Subquery(own.values("character__campaign")[:1]))

    for action, patch in changes.values_list("action", "patch").iterator():
        for edit in patch:
            if edit["path"][:2] == ["ledger", "awards"] and len(edit["path"]) == 3:
                award = edit["after"] or edit["before"]
                actions.filter(pk=action).update(campaign=award.get("campaign"))


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_action_campaign")]

    operations = [migrations.RunPython(place_actions, migrations.RunPython.noop)]
