"""The JSON API for bots and scripts, and the tokens that open it. See docs/api.md."""
