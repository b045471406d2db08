"""The `sudolens` command."""

import glob
import signal
import sys

from . import _core


def main() -> int:
    """Runs the command, and returns its exit status."""
    # Python's handler would wait for the command to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        # Its shells leave wildcards to the program.
        arguments = [path for each in arguments for path in sorted(glob.glob(each)) or [each]]
    return _core.run(["sudolens", *arguments])


if __name__ == "__main__":
    sys.exit(main())
