"""Checks that each crate, wheel or source package named has its README, licences and metadata."""

import email
import re
import sys
import tarfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

Files = dict[str, bytes]

TOP = Path(__file__).parents[1]
# Packages hold copies of these files, since a link does not survive a checkout on Windows.
LICENCES = {
    "MIT": "LICENSE-MIT",
    "Apache-2.0": "LICENSE-APACHE",
    "PSF-2.0": "LICENSE-PYTHON",
    "Unicode-3.0": "LICENSE-UNICODE",
}
# What shows that a crate's sources hold the material of others.
MARKS = {
    "PSF-2.0": rb"invalid syntax\. [MP]|unindent does not match|Written by .* CPython",
    "Unicode-3.0": rb"Unicode, Inc",
}


def read(path: Path) -> Files:
    """The files of an archive, without the folder that a tar file has around them."""
    if path.suffix == ".whl":
        with zipfile.ZipFile(path) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist()}
    with tarfile.open(path) as tar:
        opened = ((member.name.partition("/")[2], tar.extractfile(member)) for member in tar)
        return {name: file.read() for name, file in opened if file}


def licences_in(expression: str) -> set[str]:
    return set(re.findall(r"[\w.-]+", expression)) - {"AND", "OR"}


def licence_faults(files: Files, folder: str, named: set[str], needed: set[str]) -> Iterator[str]:
    for licence in sorted(needed - named):
        yield f"its metadata does not name {licence}"
    for licence in sorted(named):
        name = LICENCES[licence]
        if files.get(folder + name) != (TOP / name).read_bytes():
            yield f"it has no exact copy of {name}, from the top of the checkout"


def crate_faults(files: Files) -> Iterator[str]:
    package = tomllib.loads(files["Cargo.toml"].decode())["package"]
    for key in ("description", "rust-version", "keywords", "categories"):
        if not package.get(key):
            yield f"its metadata has no `{key}`"
    if not files.get(package.get("readme"), b"").startswith(f"# {package['name']}\n".encode()):
        yield "it has no README of its own"

    sources = b"".join(files[name] for name in files if re.match(r"src/|\w+\.gram$", name))
    needed = {"MIT", "Apache-2.0"} | {it for it, mark in MARKS.items() if re.search(mark, sources)}
    yield from licence_faults(files, "", licences_in(package.get("license", "")), needed)


def python_faults(files: Files, metadata_name: str, licence_folder: str) -> Iterator[str]:
    metadata = email.message_from_bytes(files[metadata_name])
    for key in ("Summary", "Requires-Python", "Description-Content-Type"):
        if not metadata[key]:
            yield f"its metadata has no `{key}`"
    if not str(metadata.get_payload()).startswith("# pegasp\n"):
        yield "its description is not the README"
    if sorted(metadata.get_all("License-File", [])) != sorted(LICENCES.values()):
        yield "its metadata does not list the licence files"
    named = licences_in(metadata.get("License-Expression", ""))
    yield from licence_faults(files, licence_folder, named, set(LICENCES))


def faults(path: Path) -> Iterator[str]:
    files = read(path)
    if path.suffix == ".crate":
        return crate_faults(files)
    if path.suffix == ".whl":
        folder = "-".join(path.name.split("-")[:2]) + ".dist-info"
        return python_faults(files, f"{folder}/METADATA", f"{folder}/licenses/")
    return python_faults(files, "PKG-INFO", "")


if __name__ == "__main__":
    paths = [Path(argument) for argument in sys.argv[1:]]
    found = [f"{path.name}: {fault}" for path in paths for fault in faults(path)]
    sys.exit("\n".join(found) or (0 if paths else "no package is named"))
