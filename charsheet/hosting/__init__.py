"""Running a site: the server, upgrades, backups, sample data and management commands."""
