import argparse
import os
import sqlite3

import uvicorn

from .app import create_app

parser = argparse.ArgumentParser(description="Serve Clock Solitaire to this machine.")
parser.add_argument("--port", type=int, default=8000)
parser.add_argument("--database", default="clock.sqlite3", help="a file, or a PostgreSQL URL")
parser.add_argument("--workers", type=int, default=1)

if __name__ == "__main__":
    options = parser.parse_args()
    os.environ["CLOCK_DATABASE"] = options.database
    try:
        create_app()  # So that a fault is told once, and not by every worker.
    except (OSError, ValueError, ImportError, sqlite3.Error) as error:
        parser.exit(1, f"cannot use the database: {error}\n")
    app = "examples.web.app:create_app"
    uvicorn.run(app, factory=True, host="127.0.0.1", port=options.port, workers=options.workers)
