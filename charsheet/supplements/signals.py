"""The signal that tells other apps that a supplement changed."""

from django.dispatch import Signal

# Sent with `slug` once a change to a supplement is committed. This app can't import sheets.
supplement_changed = Signal()
