from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from charsheet.accounts.logins import note_renewal


class AccountsConfig(AppConfig):
    name = "charsheet.accounts"

    def ready(self) -> None:
        user_logged_in.connect(note_renewal)
