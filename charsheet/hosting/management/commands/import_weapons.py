from charsheet.hosting.management.commands import import_supplement


class Command(import_supplement.Command):
    help = "The same as import_supplement, under its first name."
