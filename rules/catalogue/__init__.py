"""What characters are built from: supplements, and the templates in them."""
