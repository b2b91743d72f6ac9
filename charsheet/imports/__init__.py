"""The one door for files. It hands each to the app that imports its kind."""
