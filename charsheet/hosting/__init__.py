"""Running a site: the server, upgrades, backups, its admin's page, sample data and commands."""
