"""A program that calls the API with a user's token."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from charsheet.api.services import make_token

WEAPONS = b"Name,Damage,Weight\nSickle,1d6,0.5 kg\n"


class Bot:
    def __init__(self, user, read_only=False):
        self.user = user
        self.secret = make_token(user=user, name="Bot", read_only=read_only)
        headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(headers=headers, enforce_csrf_checks=True)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def post(self, path, key=None, **body):
        return self.client.post(f"/api/v1/{path}", body, "application/json", headers=_key(key))

    def send_table(self, content=WEAPONS, key=None, **options):
        fields = {"supplement": "Farm", "file": SimpleUploadedFile("a.csv", content), **options}
        return self.client.post("/api/v1/supplements/import", fields, headers=_key(key))


def _key(key):
    return {"Idempotency-Key": key} if key else {}


def refusal_of(answer):
    return answer.status_code, answer.json()["code"]
