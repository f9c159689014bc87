import argparse
import sqlite3
from pathlib import Path

import uvicorn

from .app import create_app

parser = argparse.ArgumentParser(description="Serve Clock Solitaire to this machine.")
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--database", type=Path, default=Path("clock.sqlite3"))
options = parser.parse_args()
try:
    app = create_app(options.database)
except sqlite3.Error as error:
    parser.exit(1, f"cannot use {options.database}: {error}\n")
uvicorn.run(app, host="127.0.0.1", port=options.port)
