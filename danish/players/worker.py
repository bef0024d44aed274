"""A worker process: pickled questions come in on stdin, and answers go out on stdout.

Stdin closes when the bot ends, however it ends, and the worker ends with it.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress

NICENESS = 10


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(NICENESS)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            question = pickle.load(sys.stdin.buffer)
            try:
                answer = question()
            except Exception as error:
                answer = error
            # The write is unbuffered, so that nothing is left to flush into a closed pipe at exit.
            os.write(sys.stdout.fileno(), pickle.dumps(answer))


if __name__ == "__main__":
    main()
