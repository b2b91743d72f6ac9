"""Starts the real server on loopback with generated data, and measures it against its targets."""

import sys

from scripts.benchmark.servers import serving
from scripts.scratch_site import scratch_site

VERDICTS = {True: "met", False: "MISSED", None: ""}


def main() -> int:
    with scratch_site() as data, serving(data) as (port, server):
        # Models can't be imported any earlier.
        from scripts.benchmark.targets import Targets

        print(f"{'Work':<54}{'Measured / baseline':<56}Target")
        verdicts = []
        for figure in Targets(port, server).measure(sys.argv[1:]):
            row = f"{figure.work:<54}{figure.measured:<56}{figure.target:<19}{VERDICTS[figure.met]}"
            print(row.rstrip(), flush=True)
            verdicts += [] if figure.met is None else [figure.met]
    print(f"{sum(verdicts)} of {len(verdicts)} targets met")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
