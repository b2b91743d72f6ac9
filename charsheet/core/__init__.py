"""What models and services share: errors, revisions, quotas, and counting a request once."""
