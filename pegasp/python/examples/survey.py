"""Counts the kinds of node in the Python files under some folders, on a Dask cluster.

    python survey.py [--scheduler ADDRESS] FOLDER...

Without an address it starts a local cluster. The workers of another one must see the same paths.
"""

import argparse
import ast
from collections import Counter
from pathlib import Path

from distributed import Client, LocalCluster, as_completed

import pegasp

FILES_PER_TASK = 50


def survey(paths: list[Path]) -> Counter[str]:
    """Runs on a worker. Trees pickle, but counts are far cheaper to send."""
    counts = Counter(files=len(paths))
    for _, tree, _ in pegasp.parse_files(paths, threads=1):
        counts.update([type(node).__name__ for node in ast.walk(tree)] if tree else ["errors"])
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--scheduler")
    arguments = parser.parse_args()
    paths = [path for folder in arguments.folders for path in folder.resolve().rglob("*.py")]
    batches = [paths[at : at + FILES_PER_TASK] for at in range(0, len(paths), FILES_PER_TASK)]

    cluster = arguments.scheduler or LocalCluster(threads_per_worker=1, dashboard_address=None)
    total: Counter[str] = Counter()
    with Client(cluster) as client:
        for done in as_completed(client.map(survey, batches)):
            total += done.result()
    if isinstance(cluster, LocalCluster):
        cluster.close()
    for name, count in total.most_common():
        print(f"{count:10} {name}")


if __name__ == "__main__":
    main()
