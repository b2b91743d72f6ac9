"""Times the picker among 10,000 entries, beside the same search with only the bundled ones.

Run it with `uv run scripts/time_search.py`. It works in a temporary data folder.
"""

import statistics
import timeit

from scratch_site import scratch_site

ENTRIES = 10_000


def main() -> None:
    from django.test import Client

    from charsheet.accounts.models import User
    from charsheet.characters.services import create as create_character
    from charsheet.supplements.services import create as create_supplement
    from rules.character import Character, Profile
    from rules.supplements import Supplement
    from rules.text import Text
    from rules.traits import Trait

    user = User.objects.create_user("timer")
    client = Client(headers={"Host": "localhost", "HX-Request": "true"})
    client.force_login(user)
    url = create_character(user=user, character=Character(Profile("Timer"))).get_absolute_url()

    def milliseconds() -> float:
        runs = timeit.repeat(lambda: client.get(f"{url}pick/traits/?q=acute"), number=1, repeat=50)
        return 1000 * statistics.median(runs)

    few = milliseconds()
    traits = tuple(Trait(id=str(n), name=Text(f"Gift {n}", f"Don {n}")) for n in range(ENTRIES))
    create_supplement(owner=user, supplement=Supplement(name=Text("Large"), traits=traits))
    many = milliseconds()
    print(f"bundled: {few:.1f} ms; with {ENTRIES} more: {many:.1f} ms, {many / few:.2f}×")


if __name__ == "__main__":
    with scratch_site():
        main()
