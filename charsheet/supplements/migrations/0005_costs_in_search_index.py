from django.db import migrations, models

SEARCHED = ["supplement", "kind", "category", "name_en", "name_es", "keywords"]


class Migration(migrations.Migration):
    dependencies = [("supplements", "0004_supplement_revision")]

    operations = [
        migrations.RemoveIndex("entry", "entry_search"),
        migrations.AddIndex(
            "entry", models.Index(fields=[*SEARCHED, "points", "price"], name="entry_search")
        ),
    ]
