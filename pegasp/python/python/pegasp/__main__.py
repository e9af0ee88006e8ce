"""The `pegasp` command."""

import signal
import sys

from pegasp import _native


def main() -> int:
    """Run the command with the arguments of this process, and give its exit status."""
    # Python's own handler would wait for the command to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["pegasp", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
