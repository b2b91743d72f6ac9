from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def index_again(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An entry with no category is indexed when the site is next prepared."""
    entries = apps.get_model("supplements", "Entry").objects
    entries.using(schema_editor.connection.alias).update(category="")


class Migration(migrations.Migration):
    dependencies = [("supplements", "0002_entry_filters")]

    operations = [
        migrations.AddField("entry", "protection", models.FloatField(null=True)),
        migrations.AddField("entry", "difficulty", models.SmallIntegerField(null=True)),
        migrations.AddField("entry", "casting_cost", models.FloatField(null=True)),
        migrations.RunPython(index_again, migrations.RunPython.noop),
    ]
