"""Other people's GCS files stay out of the project, and are tried only where they lie beside it."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.formats.character_file import read_character
from charsheet.formats.results import results
from rules.sheet import compute
from tests.characters.test_files import imported
from tests.pages import texts

LIBRARY = Path(__file__).parents[2] / "shared" / "gcs" / "library"

if LIBRARY.is_dir():

    @pytest.mark.parametrize("path", sorted(LIBRARY.rglob("*.gcs")), ids=lambda path: path.stem)
    def test_a_sheet_is_the_same_from_the_database_and_from_its_export(client, user, path):
        content = path.read_bytes()
        stored = imported(client, content)
        expected = results(compute(read_character(content).character)) | {
            "name": stored.record.name
        }
        assert results(stored.sheet) == expected
        assert stored.get().status_code == 200
        exported = read_character(stored.get("export.json").getvalue()).character
        assert results(compute(exported)) == expected

    @pytest.mark.parametrize(
        "path", sorted(LIBRARY.rglob("*.[aes][dkpq][lmpq]")), ids=lambda path: path.name
    )
    def test_a_library_imports(client, user, path):
        draft = client.post(
            "/import/", {"file": SimpleUploadedFile(path.name, path.read_bytes())}
        ).url
        assert texts(client.get(draft), ".refusal") == []
        assert texts(client.post(draft + "finish/", follow=True), "#entries .entry")
