"""Runs a command, keeps all that it starts among this process's descendants, and ends with it.

Patroni orphans its postmaster on purpose. A fault that missed it would leave two primaries.
"""

import ctypes
import glob
import os
import signal
import sys
import time

PR_SET_CHILD_SUBREAPER = 36
PATIENCE_SECONDS = 10


def children():
    for path in glob.glob("/proc/[0-9]*/stat"):
        try:
            with open(path, "rb") as stat:
                parent = int(stat.read().rpartition(b") ")[2].split()[1])
        except (OSError, IndexError):
            continue
        if parent == os.getpid():
            yield int(path.split("/")[2])


def end_orphans():
    """SIGQUIT is PostgreSQL's immediate shutdown, which still frees its shared memory."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while orphans := list(children()):
        for pid in orphans:
            os.kill(pid, signal.SIGQUIT if time.monotonic() < deadline else signal.SIGKILL)
            os.waitpid(pid, os.WNOHANG)
        time.sleep(0.05)


def main():
    on, unused = ctypes.c_ulong(1), ctypes.c_ulong(0)
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, on, unused, unused, unused) != 0:
        sys.exit("This system cannot keep PostgreSQL and Patroni together as one node.")

    # Signals are taken one at a time, so that none is passed on to a process id that is free again.
    awaited = {signal.SIGTERM, signal.SIGCHLD}
    signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    command = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, setsigmask=[])
    while True:
        pid, status = os.waitpid(-1, os.WNOHANG)
        if pid == command:
            break
        if pid == 0 and signal.sigwait(awaited) == signal.SIGTERM:
            os.kill(command, signal.SIGTERM)
    end_orphans()
    sys.exit(os.WEXITSTATUS(status) if os.WIFEXITED(status) else 128 + os.WTERMSIG(status))


main()
