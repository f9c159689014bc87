import argparse
import subprocess

import uvicorn

from .server import create_app

parser = argparse.ArgumentParser(description="Serve the card app to this machine.")
parser.add_argument("--port", type=int, default=8000)
options = parser.parse_args()
try:
    app = create_app()
except (OSError, subprocess.CalledProcessError) as error:
    parser.exit(1, f"cannot build the app, which needs 'npm install' first: {error}\n")
uvicorn.run(app, host="127.0.0.1", port=options.port)
