"""Running a site: the server and its sample data."""
