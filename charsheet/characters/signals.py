"""The signal that tells other apps that an action was undone."""

from django.dispatch import Signal

# Sent with the `action`, in the transaction that undoes it. This app can't import the log.
action_undone = Signal()
