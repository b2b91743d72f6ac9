from django.db import migrations, models


class Migration(migrations.Migration):
    """The new columns are derived. `store.index_older_entries` fills them in at the next start."""

    dependencies = [("supplements", "0001_initial")]

    operations = [
        migrations.RemoveIndex("entry", "entry_search"),
        migrations.RenameField("entry", "tags", "properties"),
        migrations.AddField("entry", "category", models.CharField(default="", max_length=20)),
        migrations.AddField("entry", "tags", models.TextField(blank=True, default="")),
        migrations.AddField("entry", "colleges", models.TextField(blank=True, default="")),
        migrations.AddField(
            "entry", "attribute", models.CharField(blank=True, default="", max_length=200)
        ),
        migrations.AddField("entry", "points", models.FloatField(null=True)),
        migrations.AddIndex(
            "entry",
            models.Index(
                fields=["supplement", "kind", "category", "name_en", "name_es", "keywords"],
                name="entry_search",
            ),
        ),
    ]
