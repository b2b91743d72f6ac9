from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0003_group_earlier_moves")]

    operations = [migrations.RemoveField("move", "follows")]
