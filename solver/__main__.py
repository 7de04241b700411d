"""Starts the `solver` command."""

import gc
import signal


def run() -> None:
    # Ctrl+C then ends the process at once and with no traceback, even within an import or a typesetter.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Importing SymPy makes many objects and no garbage, so collecting as often as usual only costs time.
    gc.set_threshold(500_000)

    from solver.cli import main

    try:
        main(prog_name="solver")
    finally:
        gc.freeze()  # Spares the collection that Python would run on its way out.


if __name__ == "__main__":
    run()
