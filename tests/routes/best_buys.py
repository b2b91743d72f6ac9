from rules.edits.best_buys.purchases import list_purchases
from tests.routes.roles import INSIDERS

POSTED = "play: buy_best wish_for_best swap_for_best take_back_spare"
ALLOWED = [(INSIDERS, f"{POSTED} best_buys")]


def url_values(table):
    return {"purchase_id": next(list_purchases(table.player.sheet, ())).id}
