from django.db import migrations, models

from charsheet.ui.revisions import new_revision


class Migration(migrations.Migration):
    dependencies = [("supplements", "0003_entry_sorting")]

    operations = [
        migrations.AddField("supplement", "revision", models.BigIntegerField(default=new_revision))
    ]
