from tests.pages import texts


def test_anyone_can_read_the_cost_table_and_the_odds(client):
    response = client.get("/rules/")
    assert texts(response, "#costs tbody tr:nth-child(2) td") == ["–", "–", "1", "2"]
    assert texts(response, "#costs tbody tr:nth-child(9) td") == ["16", "20", "24", "28"]
    assert texts(response, "#odds tbody tr:nth-child(10) td") == [
        "74.1%",
        "51.2%",
        "33.9%",
        "21.8%",
    ]


def test_it_lists_the_maneuvers_the_postures_and_the_properties(client):
    response = client.get("/rules/")
    counts = [
        len(texts(response, each))
        for each in ("#maneuvers li", "#postures tbody tr", "#properties p")
    ]
    assert counts == [13, 6, 13]
    assert "Half of Move, forward Defenses none" in texts(response, "#maneuvers li")[1].replace(
        "Defenses", "Defenses "
    )
