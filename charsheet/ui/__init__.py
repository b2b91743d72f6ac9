"""What all pages share: numbers, wording, form fields and the htmx conventions."""
