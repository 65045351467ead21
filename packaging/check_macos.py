"""Checks a macOS wheel without a Mac: its binary must run on every system that its tag promises."""

from __future__ import annotations

import hashlib
import re
import struct
import sys
import zipfile

# From Apple's <mach-o/loader.h> and <kern/cs_blobs.h>.
LC_CODE_SIGNATURE, LC_VERSION_MIN_MACOSX, LC_BUILD_VERSION = 0x1D, 0x24, 0x32
CSSLOT_CODEDIRECTORY, CS_HASHTYPE_SHA256 = 0, 2


def load_commands(binary: bytes) -> dict[int, tuple[int, int]]:
    """The first two fields of each load command in a 64-bit Mach-O file, by the command's kind."""
    (count,) = struct.unpack_from("<I", binary, 16)
    commands, offset = {}, 32
    for _ in range(count):
        kind, size, first, second = struct.unpack_from("<4I", binary, offset)
        commands[kind] = (first, second)
        offset += size
    return commands


def minimum_version(binary: bytes) -> tuple[int, int]:
    """The oldest macOS that starts the binary."""
    commands = load_commands(binary)
    if LC_BUILD_VERSION in commands:
        _platform, version = commands[LC_BUILD_VERSION]
    else:
        version, _sdk = commands[LC_VERSION_MIN_MACOSX]
    return version >> 16, version >> 8 & 0xFF


def is_signed(binary: bytes) -> bool:
    """Whether it has a signature whose hashes match its pages. Stripping a binary can break that."""
    commands = load_commands(binary)
    if LC_CODE_SIGNATURE not in commands:
        return False
    start, length = commands[LC_CODE_SIGNATURE]
    signature = binary[start : start + length]
    (count,) = struct.unpack_from(">I", signature, 8)
    slots = dict(struct.iter_unpack(">2I", signature[12 : 12 + 8 * count]))
    directory = signature[slots[CSSLOT_CODEDIRECTORY] :]
    hashes_at, pages, limit, hash_type, page_bits = struct.unpack_from(">I8x2IxBxB", directory, 16)
    code, size = binary[:limit], 1 << page_bits
    hashes = [hashlib.sha256(code[at : at + size]).digest() for at in range(0, limit, size)]
    stored = directory[hashes_at : hashes_at + 32 * pages]
    return hash_type == CS_HASHTYPE_SHA256 and stored == b"".join(hashes)


def main(wheel: str) -> None:
    tag = re.search(r"macosx_(\d+)_(\d+)_(\w+)\.whl$", wheel)
    if tag is None:
        sys.exit(f"{wheel} is not named like a macOS wheel")
    with zipfile.ZipFile(wheel) as archive:
        [binary] = [archive.read(name) for name in archive.namelist() if "/scripts/" in name]
    major, minor = minimum_version(binary)
    if (major, minor) != (int(tag[1]), int(tag[2])):
        sys.exit(f"{wheel}: its binary needs macOS {major}.{minor}, which is not what its tag says")
    if tag[3] == "arm64" and not is_signed(binary):
        sys.exit(f"{wheel}: its binary has no valid signature, so macOS on Arm would kill it")
    print(f"{tag[0]} needs macOS {major}.{minor}, as its tag says")


if __name__ == "__main__":
    main(sys.argv[1])
