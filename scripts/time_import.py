"""Measures the CPU time of the import of generated weapon tables, to show that it grows linearly.

Run it with `uv run -m scripts.time_import`. It works in a temporary data folder.
"""

import time
from io import StringIO
from pathlib import Path

from django.core.management import call_command

from scripts.scratch_site import scratch_site

SIZES = (500, 5_000, 20_000)
HEADER = "Arma;Daño;Peso;Alcance;Cargador;Integridad;Precio;Propiedades;NT\n"


def table(rows: int) -> str:
    line = "Rifle {0};{1}d6+1;{1},5;100/{0}00;30;12;{0};Ráfaga 3, Silenciosa, Pesada;8\n"
    return HEADER + "".join(line.format(row + 1, row % 4 + 1) for row in range(rows))


def seconds_to_import(folder: Path, rows: int, name: str = "") -> float:
    file = folder / f"{rows}.csv"
    file.write_text(table(rows), encoding="utf-8")
    start = time.process_time()
    call_command("import_weapons", file, supplement=name or file.stem, stdout=StringIO())
    return time.process_time() - start


def main() -> None:
    with scratch_site() as folder:
        times = {rows: seconds_to_import(folder, rows) for rows in SIZES}
    for rows, seconds in times.items():
        ratio = (seconds / rows) / (times[SIZES[0]] / SIZES[0])
        print(f"{rows:>6} rows: {seconds:5.1f} s, {ratio:.2f}× the time a row of {SIZES[0]} rows")


if __name__ == "__main__":
    main()
