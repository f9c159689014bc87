"""Real servers, each on a free port of this machine."""

import os
import socket
import subprocess
import sys
import time

from .helpers import ROOT


def serve(port, *arguments, cwd=ROOT, **environment):
    """Start a module, and give its process once it listens."""
    command = [sys.executable, "-m", *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env = os.environ | {name: str(value) for name, value in environment.items()}
    process = subprocess.Popen(command, cwd=cwd, env=env, **quiet)
    for _ in range(1800):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return process
        if process.poll() is not None:
            break
        time.sleep(0.1)
    process.kill()
    raise AssertionError(f"{command} did not start")
