"""Lists the files of the 3.15 standard library that older versions refuse. Run it with 3.15.

    python compile_stdlib.py           by the verdicts of the real interpreters
    python compile_stdlib.py PEGASP    by those of `PEGASP check --target-version`

Both print goldens/versions-stdlib.txt.
"""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

CONFORMANCE = Path(__file__).resolve().parents[1]
OLDER = ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14"]


def refused_by_python(version: str, files: list[Path]) -> set[Path]:
    python = CONFORMANCE.parent / f".cache/python{version}/bin/python"
    requests = (json.dumps([file.read_bytes().decode("latin-1"), False, "exec"]) for file in files)
    command: list[str | Path] = [python, "-I", CONFORMANCE / "oracle/compile_verdicts.py"]
    verdicts = subprocess.check_output(command, input="\n".join(requests), text=True).split()
    return {file for file, verdict in zip(files, verdicts, strict=True) if verdict != "taken"}


def refused_by_pegasp(command: str, version: str, files: list[Path]) -> set[Path]:
    options = ["--output-format", "json", "--target-version", version]
    run = subprocess.run([command, "check", *options, *files], capture_output=True, check=False)
    if run.returncode not in (0, 1):
        sys.exit(run.stderr.decode())
    findings = map(json.loads, run.stdout.splitlines())
    return {Path(it["path"]) for it in findings if not it["class"].endswith("Warning")}


def main(command: str | None = None) -> None:
    library = Path(sysconfig.get_path("stdlib"))
    files = sorted(file for file in library.rglob("*.py") if "site-packages" not in file.parts)
    refused = {
        it: refused_by_pegasp(command, it, files) if command else refused_by_python(it, files)
        for it in OLDER
    }
    for file in files:
        if versions := [version for version in OLDER if file in refused[version]]:
            print(f"{file.relative_to(library)} refused by", *versions)


if __name__ == "__main__":
    main(*sys.argv[1:])
