"""What pages share: form fields, template tags, middleware and the htmx conventions."""
