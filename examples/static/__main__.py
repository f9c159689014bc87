"""Write a folder for any static host. It needs pip and npm, and fetches Pyodide and attrs."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from clock_solitaire import web

PYODIDE = "pyodide@314.0.8"
RUNTIME = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
HERE = Path(__file__).parent


def build(site: Path, npm: str) -> None:
    (site / "pyodide").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        subprocess.run(
            [npm, "install", "--silent", "--no-audit", "--prefix", work, PYODIDE], check=True
        )
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "-qq", "-w", work, HERE.parents[1]], check=True
        )
        for name in RUNTIME:
            shutil.copy(Path(work, "node_modules", "pyodide", name), site / "pyodide")
        # Only the command line imports platformdirs.
        needed = [each for each in Path(work).glob("*.whl") if not each.match("platformdirs-*")]
        wheels = [Path(shutil.copy(wheel, site)).name for wheel in needed]
    for path in ("../web/static/style.css", "page.js", "storage.js", "stored_games.py"):
        shutil.copy(HERE / path, site)
    fetched = [*(f"pyodide/{name}" for name in RUNTIME), *wheels, "stored_games.py"]
    sizes = {name: (site / name).stat().st_size for name in fetched}
    page = (HERE / "../web/static/index.html").read_text("utf-8")
    page = page.replace('"board.js"', '"page.js"').replace(' src="api/board"', "")
    texts = {"index.html": page, "board.js": web.script(), "files.json": json.dumps(sizes)}
    for name, text in (texts | {"wheels.json": json.dumps(wheels)}).items():
        (site / name).write_text(text, "utf-8")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path)
folder, npm = parser.parse_args().folder, shutil.which("npm")
if npm is None:
    parser.exit(1, "npm is needed to fetch Pyodide, and is not on the PATH\n")
try:
    build(folder, npm)
except (OSError, subprocess.CalledProcessError) as error:
    parser.exit(1, f"cannot write the page: {error}\n")
print(f"Wrote {folder}. To try it: python -m http.server --directory {folder}")
