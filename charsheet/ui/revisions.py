"""A released migration imports this name from here, and is never edited."""

from charsheet.core.revisions import new_revision as new_revision
