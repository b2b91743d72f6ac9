"""The pages that the Table leads to keep the campaign's tabs."""

from tests.pages import texts
from tests.play.fights import EncounterPage


def test_an_encounter_and_its_forecast_are_under_the_table_tab(table):
    url = EncounterPage(table, table.player, begin=False).url
    for page in (table.gm.get(url), table.gm.get(url + "forecast/")):
        assert texts(page, ".campaign-tabs [aria-current]") == ["Table"]
