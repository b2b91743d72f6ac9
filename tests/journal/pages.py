"""A journal, driven through its pages."""

from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.journal.models import Entry
from tests.pages import form_values, texts


def write(table, client, title, image=None, **fields):
    url = table.url + "journal/new/"
    picture = {"picture": SimpleUploadedFile("map.png", image)} if image else {}
    client.post(url, form_values(client.get(url)) | {"title": title} | picture | fields)
    return Entry.objects.latest("pk")


def url_of(entry, path):
    return f"{entry.campaign.get_absolute_url()}journal/{entry.pk}/{path}"


def choose_readers(table, entry, *players, page=None, party=""):
    url = url_of(entry, "readers/")
    chosen = [table.campaign.memberships.get(user=each.record.owner).pk for each in players]
    values = form_values(page or table.gm.get(url))
    return table.gm.post(url, values | {"members": chosen, "party": party})


def titles(table, client):
    return texts(client.get(table.url + "journal/"), "article header h2")
