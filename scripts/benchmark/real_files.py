"""Work on other people's GCS files, where they lie beside the checkout."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from charsheet.characters.services import roster
from charsheet.formats.preview import EMPTY_SUPPLEMENT, Choices
from charsheet.supplements.services import importing
from rules.character import Build, Character, Profile
from rules.skills import SkillRow
from scripts.benchmark import club
from scripts.benchmark.figures import Work
from scripts.benchmark.tabs import Tab

FOLDER = Path("../shared/gcs")


def every_spell() -> Build:
    library = FOLDER / "library" / "Magic" / "Magic Spells.spl"
    spells = importing.read_preview(library.read_bytes(), EMPTY_SUPPLEMENT, Choices()).after.skills
    rows = {f"s{at}": replace(SkillRow.first(each), position=at) for at, each in enumerate(spells)}
    return Build(skills=rows)


def largest_templates() -> list[Path]:
    """The largest has no choices, so the next is timed too."""
    return sorted((FOLDER / "templates").rglob("*.gct"), key=lambda x: -x.stat().st_size)[:2]


def template_steps(port: int, file: Path) -> list[Work]:
    """Each step, with what it suggests. The last is the summary, which tries the whole on."""
    user, pending = (
        club.new_user(),
        importing.PendingImport.of(file.read_bytes(), Choices(), None, "T"),
    )
    entry = pending.write(pending.rows(leave_out_bad_rows=True), user).entries.get(kind="templates")
    home = roster.create(user=user, character=Character(Profile("New"))).get_absolute_url()
    tab, path = Tab(port, club.Member(club.log_in(user), home, user.pk)), f"templates/{entry.pk}/"
    tab.get(path, htmx=True)
    steps: list[Work] = [partial(tab.get, f"{path}?step={_fields(tab)['step']}", htmx=True)]
    while _fields(tab)["step"] != "details":
        tab.post(path, **_fields(tab), do="suggest")
        steps.append(partial(tab.post, path, **_fields(tab), do="override"))
        steps[-1]()
    return steps


def _fields(tab: Tab) -> dict[str, list[str] | str]:
    """What the form of the last reply would send."""
    fields: dict[str, list[str]] = {}
    page = LexborHTMLParser(tab.body)
    for field in page.css(
        "#step-page input[name]:not([name=csrfmiddlewaretoken], [name=request_key])"
    ):
        said = field.attributes
        if said.get("type") not in ("checkbox", "radio") or "checked" in said:
            fields.setdefault(str(said["name"]), []).append(said.get("value") or "")
    return {name: each[0] if len(each) == 1 else each for name, each in fields.items()}
