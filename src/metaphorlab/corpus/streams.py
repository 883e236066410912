"""Opening files that may be compressed, damaged or far larger inside than outside."""

import bz2
import gzip
import io
import lzma
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from metaphorlab.errors import UserError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_EXPANSION = 200
ALWAYS_ALLOWED_BYTES = 128 * 2**20

_DECOMPRESSORS: dict[bytes, Any] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": zstd.open,
}
_DAMAGE = (
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    zipfile.BadZipFile,
    tarfile.TarError,
)


class Unpacker:
    """Opens the streams inside one file, and refuses the file if they add up to too much."""

    def __init__(self, file: io.BufferedReader, name: str) -> None:
        self.file, self.name = file, name
        self._unpacked = self._packed = 0

    def decompressed(self, stream: io.BufferedReader) -> io.BufferedReader:
        """The stream itself if it is not compressed."""
        head = stream.peek(16)
        for magic, decompress in _DECOMPRESSORS.items():
            if re.match(magic, head):
                return self.metered(decompress(stream))
        return stream

    def metered(self, stream: IO[bytes]) -> io.BufferedReader:
        return io.BufferedReader(_Metered(stream, self), 2**16)

    def count(self, size: int) -> None:
        self._unpacked += size
        self._packed = max(self._packed, self.file.tell())
        check_expansion(self.name, self._packed, self._unpacked)


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], unpacker: Unpacker) -> None:
        self._stream, self._unpacker = stream, unpacker

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._unpacker.count(len(data))
        buffer[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._stream.seek(offset, whence)

    def tell(self) -> int:
        return self._stream.tell()

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * packed):
        raise UserError(
            f"{name} unpacks to over {MAX_EXPANSION} times its size, which prose does not. "
            "If it is what you want, unpack it yourself and list the result as the corpus."
        )


@contextmanager
def opened(path: str) -> Iterator[Unpacker]:
    """Open a file. Whatever goes wrong in reading it becomes a message that names it."""
    try:
        with open(path, "rb") as file:
            yield Unpacker(file, path)
    except (*_DAMAGE, OSError) as error:
        if getattr(error, "errno", None):
            raise UserError(f"{path} cannot be read: {error.args[1]}.") from None
        raise UserError(
            f"{path} is cut short or damaged ({error}). Delete it, then copy or download it again."
        ) from None
