from django.apps.registry import Apps
from django.contrib.auth.hashers import check_password
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_demo_accounts(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Mark those that still have the public password. The others are somebody's own."""
    users = apps.get_model("accounts", "User").objects.using(editor.connection.alias)
    for user in users.filter(folded_name__in=["demo", "demo-player"]):
        if check_password("charsheet-demo", user.password):
            users.filter(pk=user.pk).update(is_demo=True, is_superuser=False)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_user_is_demo")]

    operations = [migrations.RunPython(mark_demo_accounts, migrations.RunPython.noop)]
