from django.dispatch import Signal

# Sent with `slug` once a change to a supplement is committed. Sheets lie in a higher layer.
supplement_changed = Signal()
