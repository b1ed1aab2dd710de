"""Turns the paths that a user names into plain files, unpacking archives on the way."""

import bz2
import gzip
import lzma
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any, TextIO

from tagrec_db import progress
from tagrec_db.errors import InputError
from tagrec_db.limits import MAX_UNPACKED_BYTES

# Text packs about tenfold. An archive may grow to the larger of these two, up to MAX_UNPACKED_BYTES.
ALWAYS_UNPACKED_BYTES = 256 * 2**20
MAX_PACKING_RATIO = 200
MAX_ARCHIVE_MEMBERS = 10_000
MAX_ARCHIVE_DEPTH = 4

_BLOCK_BYTES = 2**20
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
}
_DAMAGE = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    zlib.error,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
)


@dataclass(frozen=True)
class InputFile:
    """A plain file at `path`, which the user knows as `name`. It is `named` unless found in a folder or archive."""

    path: Path
    name: PurePosixPath
    source: Path
    named: bool = True

    @property
    def stem(self) -> str:
        """The file's name in lower case, without any of its extensions."""
        return self.name.name.partition(".")[0].lower()

    def head(self, size: int) -> bytes:
        with self.path.open("rb") as stream:
            return stream.read(size)

    @contextmanager
    def open_text(self, encoding: str, newline: str | None = "\n") -> Iterator[TextIO]:
        """The text after any byte order mark, with line ends left as they are unless `newline` is None."""
        try:
            with self.path.open(encoding=encoding, newline=newline) as stream:
                if stream.read(1) != "\ufeff":
                    stream.seek(0)
                yield stream
        except UnicodeError:
            raise InputError(
                f"{self.name} is not {encoding} text. Name its encoding with --encoding, such as cp1252 or utf-16."
            ) from None


@contextmanager
def unpacked(paths: Iterable[Path | str], spill: Path | str | None = None) -> Iterator[list[InputFile]]:
    """Every plain file in these files, folders and archives. What was unpacked is deleted after the block."""
    with tempfile.TemporaryDirectory(
        prefix="tagrec-", dir=spill if spill and Path(spill).is_dir() else None
    ) as scratch:
        found = (file for path in paths for file in _walk(Path(path).expanduser()))
        yield [plain for file in found for plain in _Unpacker(file, Path(scratch)).plain_files(file)]


def _walk(path: Path) -> Iterator[InputFile]:
    if path.is_dir():
        for child in sorted(path.rglob("*")):
            if child.is_file() and not _is_hidden(child.relative_to(path).parts):
                yield InputFile(child, PurePosixPath(child.as_posix()), child.resolve(), named=False)
    elif path.is_file():
        yield InputFile(path, PurePosixPath(path.as_posix()), path.resolve())
    else:
        raise InputError(f"{path} is not a file or a folder." if path.exists() else f"{path} does not exist.")


def _is_hidden(parts: Iterable[str]) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in parts)


class _Unpacker:
    """Unpacks one file under one allowance, however its archives nest. Members get names of ours, never their own."""

    def __init__(self, outermost: InputFile, scratch: Path) -> None:
        self.outermost = outermost
        self.scratch = scratch
        self.allowance = _allowance(outermost.path.stat().st_size)
        self.written = 0
        self.members = 0

    def plain_files(self, file: InputFile, depth: int = 0) -> Iterator[InputFile]:
        if depth > MAX_ARCHIVE_DEPTH:
            raise InputError(f"{self.outermost.name} nests archives deeper than the limit of {MAX_ARCHIVE_DEPTH}.")
        try:
            contents = self._contents(file)
        except _DAMAGE as error:
            raise InputError(f"Cannot read {file.name}: {error}.") from None
        if contents is None:
            yield file
        for inner in contents or []:
            yield from self.plain_files(inner, depth + 1)

    def _contents(self, file: InputFile) -> list[InputFile] | None:
        """What is directly inside the file, or None if it is plain."""
        head = file.head(262)
        with file.path.open("rb") as packed:
            if head.startswith(b"PK\x03\x04"):
                archive = zipfile.ZipFile(packed)
                infos = (info for info in archive.infolist() if self._wanted(info.filename) and not info.is_dir())
                return [self._member(file, info.filename, archive.open(info), packed) for info in infos]
            if head[257:] == b"ustar":
                with tarfile.open(fileobj=packed, mode="r:") as tar:
                    found = (one for one in tar if self._wanted(one.name) and one.isfile())
                    streams = ((one.name, tar.extractfile(one)) for one in found)
                    return [self._member(file, name, stream, packed) for name, stream in streams if stream]
            for signature, decompress in _DECOMPRESSORS.items():
                if head.startswith(signature):
                    return [replace(file, path=self._copy(decompress(packed), packed))]
        return None

    def _wanted(self, name: str) -> bool:
        self.members += 1
        if self.members > MAX_ARCHIVE_MEMBERS:
            raise InputError(f"{self.outermost.name} holds more than the limit of {MAX_ARCHIVE_MEMBERS:,} files.")
        return not _is_hidden(PurePosixPath(name).parts)

    def _member(self, archive: InputFile, name: str, stream: IO[bytes], packed: IO[bytes]) -> InputFile:
        return InputFile(self._copy(stream, packed), archive.name / name.lstrip("/"), archive.source, named=False)

    def _copy(self, stream: IO[bytes], packed: IO[bytes]) -> Path:
        """Watches the ratio as it goes, so that a large bomb is stopped as early as a small one."""
        progress.report(f"Unpacking {self.outermost.name.name}")
        start = packed.tell()
        with stream, tempfile.NamedTemporaryFile(dir=self.scratch, delete=False) as copy:
            while block := stream.read(_BLOCK_BYTES):
                self.written += copy.write(block)
                if self.written > self.allowance or copy.tell() > _allowance(packed.tell() - start):
                    raise InputError(
                        f"{self.outermost.name} unpacks past the limit of {MAX_PACKING_RATIO} times its size or "
                        f"{MAX_UNPACKED_BYTES // 2**30} GiB. If you trust it, unpack it yourself and load the files."
                    )
        return Path(copy.name)


def _allowance(packed_bytes: int) -> int:
    return min(max(ALWAYS_UNPACKED_BYTES, packed_bytes * MAX_PACKING_RATIO), MAX_UNPACKED_BYTES)
