"""A PostgreSQL server of the tests' own, on a free port of this machine."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

# Debian keeps the server's programs off the PATH.
_PLACES = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))), os.environ["PATH"]]
PG_CTL = shutil.which("pg_ctl", path=os.pathsep.join(_PLACES))
PGBOUNCER = shutil.which("pgbouncer", path=os.pathsep.join(["/usr/sbin", os.environ["PATH"]]))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextlib.contextmanager
def postgres():
    """Start one, and give its URL."""
    with postgres_and_its_crash() as (url, _):
        yield url


@contextlib.contextmanager
def postgres_and_its_crash():
    """Also give a function that stops it without warning, and starts it again."""
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def control(*arguments):
            command = [PG_CTL, "--silent", "--wait", "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder)

        port = free_port()
        control("init", "-o", "--auth=trust --username=clock --encoding=UTF8 --no-sync")
        options = "--log", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}"
        control("start", *options)
        try:
            url = f"postgresql://clock@127.0.0.1:{port}/postgres"
            yield url, lambda: control("restart", "--mode=immediate", *options)
        finally:
            control("stop", "--mode=immediate")


@contextlib.contextmanager
def pgbouncer(url):
    """Start one in transaction mode, with few connections to that server, and give its URL."""
    user, port = "postgres" if os.geteuid() == 0 else None, free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        Path(folder, "ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={urlsplit(url).port} user=clock\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        )
        with subprocess.Popen([PGBOUNCER, "-q", "ini"], user=user, cwd=folder) as process:
            try:
                while process.poll() is None:
                    with socket.socket() as probe:
                        if probe.connect_ex(("127.0.0.1", port)) == 0:
                            break
                    time.sleep(0.05)
                yield f"postgresql://clock@127.0.0.1:{port}/postgres"
            finally:
                process.kill()
