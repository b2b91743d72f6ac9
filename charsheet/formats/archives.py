"""Several files as one ZIP."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from rules.core.refusals import Refusal

MAX_MEGABYTES = 100
MAX_FILES = 5_000
# An XLSX or an ODS workbook is a ZIP too, and holds one of these.
_WORKBOOK_FILES = {"[Content_Types].xml", "xl/workbook.xml", "mimetype", "content.xml"}


def pack(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Return a ZIP of the files. A repeated name, in any letter case, gets a number."""
    content, met = BytesIO(), Counter[str]()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, each in files:
            met[name.lower()] += 1
            path, number = PurePosixPath(name), met[name.lower()]
            archive.writestr(f"{path.stem} [{number}]{path.suffix}" if number > 1 else name, each)
    return content.getvalue()


def is_archive(content: bytes) -> bool:
    """Whether the content is a ZIP, and not an XLSX or ODS workbook."""
    try:
        names = ZipFile(BytesIO(content)).namelist() if content.startswith(b"PK") else None
    except (BadZipFile, ValueError, NotImplementedError):
        return False
    return names is not None and _WORKBOOK_FILES.isdisjoint(names)


def unpack(content: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield each file's name, without its folder, and its content. Hidden files are skipped."""
    with ZipFile(BytesIO(content)) as archive:
        files = [each for each in archive.infolist() if not each.is_dir()]
        if len(files) > MAX_FILES or sum(each.file_size for each in files) > MAX_MEGABYTES * 2**20:
            raise Refusal("zip_too_large", megabytes=MAX_MEGABYTES, files=MAX_FILES)
        for file in files:
            name = PurePosixPath(file.filename.replace("\\", "/")).name
            # With other methods, zipfile may unpack more than the size that the archive states.
            if file.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise Refusal("bad_zip")
            try:
                with archive.open(file) as opened:
                    unpacked = opened.read(file.file_size)
            except (BadZipFile, RuntimeError, EOFError, ValueError, zlib.error) as error:
                raise Refusal("bad_zip") from error
            if not name.startswith("."):
                yield name, unpacked


def expand_archives(files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    """Yield the files, with each ZIP replaced by the files in it."""
    size = 0
    for name, content in files:
        for each in unpack(content) if is_archive(content) else [(name, content)]:
            if (size := size + len(each[1])) > MAX_MEGABYTES * 2**20:
                raise Refusal("zip_too_large", megabytes=MAX_MEGABYTES, files=MAX_FILES)
            yield each
