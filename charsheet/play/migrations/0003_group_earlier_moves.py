from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import OuterRef, Subquery


def group_moves(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    moves = apps.get_model("play", "Move").objects.using(schema_editor.connection.alias)
    earlier = moves.filter(encounter=OuterRef("encounter"), follows=False, pk__lt=OuterRef("pk"))
    moves.filter(follows=True).update(part_of=Subquery(earlier.order_by("-pk").values("pk")[:1]))


class Migration(migrations.Migration):
    dependencies = [("play", "0002_move_part_of")]

    operations = [migrations.RunPython(group_moves, migrations.RunPython.noop)]
