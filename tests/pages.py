"""Reading and driving pages through Django's test client."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Q
from selectolax.lexbor import LexborHTMLParser

from charsheet.characters import store
from charsheet.supplements.models import Entry

HTMX = {"HX-Request": "true"}


def select(response, selector):
    return LexborHTMLParser(response.text).css(selector)


def texts(response, selector):
    """What each matching element shows: a field's value, or its text with spaces folded."""
    return [
        node.attributes.get("value") if node.tag == "input" else " ".join(node.text().split())
        for node in select(response, selector)
    ]


def shown(response, selector):
    (only,) = texts(response, selector)
    return only


def form_values(response, selector="form.stack"):
    """What a browser would send for a form that nobody has touched."""
    values = {}
    for field in select(response, f"{selector} :is(input, select, textarea)[name]"):
        if "disabled" in field.attributes or "__prefix__" in field.attributes["name"]:
            continue
        name, attributes = field.attributes["name"], field.attributes
        if field.tag == "select":
            option = field.css_first("option[selected]") or field.css_first("option")
            values[name] = option.attributes["value"] or ""
        elif field.tag == "textarea":
            values[name] = field.text()
        elif attributes.get("type") not in ("checkbox", "radio"):
            value = attributes.get("value") or ""
            values[name] = [*values.get(name, []), value] if name == "earlier" else value
        elif "checked" in attributes:
            values.setdefault(name, []).append(attributes.get("value") or "on")
    return values


class Builder:
    def __init__(self, client, record):
        self.client, self.record = client, record
        self.url = record.get_absolute_url()

    @property
    def sheet(self):
        self.record, sheet = store.open_sheet(Q(), self.record.pk)
        return sheet

    def get(self, path="", **query):
        return self.client.get(self.url + path, query, headers=HTMX if path else {})

    def post(self, path, **data):
        return self.client.post(self.url + path, data, headers=HTMX)

    def edit(self, path, **changes):
        """Open a dialog, change some of its fields, and send it."""
        return self.post(path, **{**form_values(self.get(path)), **changes})

    def pick(self, section, key, **data):
        entry = Entry.objects.filter(kind=section, key=key).latest("pk")
        return self.post(f"pick/{section}/{entry.pk}/", **data)

    def add(self, section, key, **data):
        """Add the newest entry of that id, and return the key of its row."""
        response = self.pick(section, key, **data)
        assert response.status_code == 200, texts(response, ".refusal")
        return list(getattr(self.sheet.character.build, section))[-1]


def import_supplement(client, content):
    """Send a supplement file through the import page, and accept its preview."""
    sent = client.post("/import/", {"file": SimpleUploadedFile("a.json", content)})
    return client.post(sent.url + "finish/", follow=True) if sent.status_code == 302 else sent
