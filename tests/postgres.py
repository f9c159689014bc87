"""A PostgreSQL server of the tests' own, on a free port of this machine."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

# Debian keeps the server's programs off the PATH.
_PLACES = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))), os.environ["PATH"]]
PG_CTL = shutil.which("pg_ctl", path=os.pathsep.join(_PLACES))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def postgres():
    """Start one, and give its URL."""
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(*arguments):
            command = [PG_CTL, "--silent", "--wait", "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder)

        port = free_port()
        control("init", "-o", "--auth=trust --username=clock --encoding=UTF8 --no-sync")
        control("start", "--log", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql://clock@127.0.0.1:{port}/postgres"
        finally:
            control("stop", "--mode=immediate")
