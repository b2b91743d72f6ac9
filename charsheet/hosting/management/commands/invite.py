from typing import Any

from django.conf import settings

from charsheet.accounts import signup_links
from charsheet.hosting.management.base import HostingCommand
from charsheet.hosting.preparing import check_prepared, share_secret_key


class Command(HostingCommand):
    help = "Print a link with which anyone can sign up for a week."

    def handle(self, *args: Any, **options: Any) -> None:
        check_prepared()
        share_secret_key()
        link = signup_links.sign_up_link(signup_links.HOST_LINK_LIFETIME)
        if settings.PUBLIC_URL:
            self.stdout.write(settings.PUBLIC_URL.geturl() + link)
        else:
            self.stdout.write(f"Put the site's address before this: {link}")
