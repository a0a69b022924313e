"""The files that all editions share: scripts, KaTeX's fonts, Python and the wheel."""

import json
import shutil
import sys
import zipfile
from pathlib import Path

from .shell import PARTS, ROOT, run

PYODIDE = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]  # these are fetched
PYODIDE_SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
# The build of NumPy that suits the Pyodide in package.json.
NUMPY = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "numpy==2.6.0"]


def install(node: Path) -> None:
    """Put our scripts and the packages that they need in one folder."""
    shutil.copytree(PARTS / "scripts", node)
    for name in ("package.json", "package-lock.json"):
        shutil.copy(PARTS / name, node)
    run(["npm", "ci", "--no-audit", "--no-fund"], node)


def scripts(node: Path, assets: Path) -> None:
    """Bundle the scripts, and copy what the formulas need."""
    options = ["--bundle", "--minify", f"--outdir={assets}"]
    run(["npx", "--no", "esbuild", "page.js", "exercises.js", *options], node)
    shutil.copy(node / "worker.js", assets)
    katex = node / "node_modules" / "katex" / "dist"
    shutil.copytree(
        katex / "fonts", assets / "fonts", ignore=shutil.ignore_patterns("*.ttf", "*.woff")
    )
    shutil.copy(katex / "katex.min.css", assets)
    licences = sorted(node.glob("node_modules/**/LICENSE"))
    texts = [f"{path.parent.name}\n\n{path.read_text('utf-8')}" for path in licences]
    texts.append("pyodide\n\nMozilla Public License 2.0. Source: github.com/pyodide/pyodide\n")
    (assets / "licences.txt").write_text("\n\n".join(texts), "utf-8")


def wheel(assets: Path) -> Path:
    """Build the package. Going through an sdist keeps stale files in build/ out of it."""
    run([sys.executable, "-m", "build", "-o", str(assets), str(ROOT)], ROOT)
    next(assets.glob("*.tar.gz")).unlink()
    return next(assets.glob("mlcourse-*.whl"))


def repack(source: Path, target: Path, suffixes: tuple[str, ...]) -> None:
    """A wheel's code and licences, without its tests and data."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            if (name.endswith(suffixes) or "/licenses/" in name) and "/tests/" not in name:
                new.writestr(name, old.read(name))


def python(node: Path, package: Path, folder: Path) -> None:
    """Python for the browser, with NumPy and the grader."""
    folder.mkdir()
    for name in [*PYODIDE, *PYODIDE_SCRIPTS]:
        shutil.copy(node / "node_modules" / "pyodide" / name, folder)
    run(
        [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:", *NUMPY],
        node,
    )
    repack(next(node.glob("numpy-*.whl")), folder / "numpy.zip", (".py", ".so"))
    repack(package, folder / "mlcourse.zip", (".py", ".toml"))
    archives = ["numpy.zip", "mlcourse.zip"]
    size = sum((folder / name).stat().st_size for name in [*PYODIDE, *archives])
    (folder / "files.json").write_text(json.dumps({"bytes": size, "archives": archives}), "utf-8")
