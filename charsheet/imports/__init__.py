"""The import page, which takes any file and hands it to the app that imports its kind."""
