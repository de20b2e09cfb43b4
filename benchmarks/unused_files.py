"""Plants orphans in copies of real projects, and counts how many the analysis finds.

python benchmarks/unused_files.py FOLDER...     # the folders themselves are not changed
python benchmarks/unused_files.py --scale       # time against the number of files
"""

import argparse
import json
import os
import random
import re
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

from onscope.tools.unused.analysis import analyse
from onscope.tools.workspace import Workspace

NAMES = (
    "helpers formatting validators currency pagination sorting retry metrics colors parsing "
    "slugs timing geometry shipping banner sidebar summary discounts throttle ranking"
)
PYTHON = "import re\n\n\ndef tidy(text):\n    return re.sub(r' +', ' ', text).strip()\n"
MODULE = "export function tidy(text) {\n  return text.trim();\n}\n"
CODE = {".py": PYTHON, ".vue": "<template><p>Soon</p></template>\n", ".svelte": "<p>Soon</p>\n"}
CODE |= dict.fromkeys([".js", ".jsx", ".ts", ".tsx"], MODULE)
ASSETS = {
    ".css": ".notice { color: gray; }\n",
    ".scss": ".notice { color: gray; }\n",
    ".html": "<p>Soon</p>\n",
    ".pug": "p Soon\n",
    ".svg": "<svg xmlns='http://www.w3.org/2000/svg'/>\n",
    ".png": "",
}
# A new file here would be no orphan: it would be run, routed to, published or someone else's.
NO_PLACE_FOR_ORPHANS = re.compile(
    r"(^|/)(\.[^/]*|tests?|test-d|e2e|docs?|examples?|scripts|migrations|alembic|management"
    r"|templatetags|public|vendor)/"
)
# By dependency: a file of such a type in pages/ becomes a route, with a URL of its own.
SCRIPTS = {".js", ".jsx", ".ts", ".tsx"}
ROUTED = {"next": SCRIPTS, "gatsby": SCRIPTS, "nuxt": SCRIPTS | {".vue"}}
ROUTED["astro"] = {".js", ".ts", ".html"}
# For these, static/ is what public/ is elsewhere: it is copied as it is to the site's root.
PUBLISH_STATIC = {"@sveltejs/kit", "gatsby", "nuxt"}


def plant(root: Path, seed: int, library: bool, skip: str | None) -> list[str]:
    """Eight modules and up to four assets, each beside a randomly chosen file of its type."""
    chance = random.Random(seed)
    files = Workspace(root).files()
    taken = {Path(path).stem.lower() for path in files}
    names = [name for name in NAMES.split() if name not in taken]
    chance.shuffle(names)
    hosts = [Path(path) for path in files if not NO_PLACE_FOR_ORPHANS.search(path)]
    hosts = [path for path in hosts if not (skip and re.search(skip, path.as_posix()))]
    planted = []
    for bodies, count in ((CODE, 8), (ASSETS, 0 if library else 4)):
        fitting = [path for path in hosts if path.suffix in bodies]
        for host in chance.choices(fitting, k=count) if fitting else []:
            private = "_" if library and host.suffix == ".py" else ""
            orphan = host.with_name(private + names.pop() + host.suffix)
            (root / orphan).write_text(bodies[host.suffix])
            planted.append(orphan.as_posix())
    return planted


def is_published_by_package(root: Path, orphan: Path, library: bool) -> bool:
    """Whether the nearest package.json makes a route, a URL or an import path of the file."""
    home = next((top for top in orphan.parents if (root / top / "package.json").exists()), None)
    if home is None:
        return False
    manifest: dict[str, Any] = json.loads((root / home / "package.json").read_bytes())
    uses = {*manifest.get("dependencies", ()), *manifest.get("devDependencies", ())}
    inner = orphan.relative_to(home).as_posix()
    if re.match(r"(src/)?pages/", inner) and any(orphan.suffix in ROUTED.get(n, ()) for n in uses):
        return True
    if inner.startswith("static/") and uses & PUBLISH_STATIC:
        return True
    if not library or manifest.get("private") or orphan.suffix not in SCRIPTS:
        return False
    if "exports" in manifest:  # "./utils/*" offers each module of that folder
        offered = re.findall(r'"\./([\w/-]+/)\*[\w.]*":', json.dumps(manifest["exports"]))
        return inner.removeprefix("src/").startswith(tuple(offered))
    # With no `exports`, users can import any JavaScript file that is shipped.
    shipped = [Path(name.lstrip("/")) for name in manifest.get("files", ["."])]
    return orphan.suffix == ".js" and any(map(Path(inner).is_relative_to, shipped))


def is_public_place(root: Path, orphan: str, library: bool) -> bool:
    """Whether the outside can use a file here that nothing names. Judged by the place alone."""
    path = Path(orphan)
    if is_published_by_package(root, path, library):
        return True
    if library and "static" in path.parts:
        return True  # it is served by the sites of the library's users, whose pages can link it
    if path.suffix not in ASSETS:
        if re.search(r"(^|/)(tests_\w+|__tests__)/", orphan):
            return True  # a test runner collects it
        top, routes, _ = orphan.partition("src/routes/")
        return bool(routes) and (root / top / "src/routeTree.gen.ts").exists()  # it becomes a route
    if len(path.parts) == 1:
        return True  # the root, with the README and its logo
    if path.suffix == ".html":
        return not re.search(r"(templates|views|src)/", orphan)  # a page with a URL of its own
    if path.parts[0] in {"uploads", "media"}:
        return True  # served, and named by rows of a database
    readme = "".join(file.read_text(errors="replace") for file in root.glob("README*"))
    pictures = (file for file in (root / path.parent).iterdir() if file.suffix == path.suffix)
    is_picture = path.suffix in {".png", ".svg"}
    return is_picture and any(file.relative_to(root).as_posix() in readme for file in pictures)


def measure(folder: Path, copy: Path, options: argparse.Namespace) -> None:
    shutil.copytree(folder, copy, symlinks=True, ignore=shutil.ignore_patterns("node_modules"))
    planted = plant(copy, options.seed, options.library, options.skip)
    started = time.perf_counter()
    findings = analyse(Workspace(copy))
    seconds = time.perf_counter() - started
    unused = {finding.path for finding in findings.unused}
    doubts = {finding.path: finding.reason for finding in findings.unsure}
    assets = {path for path in planted if Path(path).suffix in ASSETS}
    modules = set(planted) - assets
    private = {path for path in planted if not is_public_place(copy, path, options.library)}
    print(
        f"{folder.name}: {len(Workspace(copy).files())} files, "
        f"{len(modules & unused)} of {len(modules)} modules and "
        f"{len(assets & unused)} of {len(assets)} assets found, "
        f"{len(private & unused)} of {len(private)} outside public places, "
        f"{len(unused.difference(planted))} others unused, {len(doubts)} unsure, {seconds:.1f} s"
    )
    for path in planted:
        if path not in unused:
            label = "missed" if path in private else "public"
            print(f"  {label} {path}: {doubts.get(path, 'taken to be in use')}")
    for path in sorted(unused.difference(planted)):
        print(f"  check  {path}")


def generate(root: Path, count: int) -> None:
    """Half Python and half TypeScript, 50 lines a file, with the same names in every folder."""
    for number in range(count // 2):
        folder, name = divmod(number, 20)
        next_folder, next_name = divmod(number + 1, 20)
        python = f"from app.part{next_folder} import unit{next_name}\n" + "".join(
            f"def step{n}(row):\n    total = row.get('price') * {n}\n"
            f"    label = f'step {{total}}'\n    return unit{next_name}.step{n}(label)\n\n"
            for n in range(10)
        )
        typescript = f"import * as next from '../part{next_folder}/unit{next_name}';\n" + "".join(
            f"export function step{n}(row: Row) {{\n  const total = row.get('price') * {n};\n"
            f"  const label = `step ${{total}}`;\n  return next.step{n}(label);\n}}\n"
            for n in range(10)
        )
        for top, suffix, text in (("app", "py", python), ("src", "ts", typescript)):
            file = root / top / f"part{folder}" / f"unit{name}.{suffix}"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
    (root / "main.py").write_text("import app.part0.unit0\n")
    (root / "index.ts").write_text("import './src/part0/unit0';\n")


def measure_scale(scratch: Path) -> None:
    for count in (2_500, 5_000, 10_000, 20_000):
        generate(scratch / str(count), count)
        started, cpu_before = time.perf_counter(), sum(os.times()[:4])  # with its workers' time
        findings = analyse(Workspace(scratch / str(count)))
        seconds, cpu = time.perf_counter() - started, sum(os.times()[:4]) - cpu_before
        print(f"{count} files: {seconds:.1f} s, {cpu:.1f} s of CPU, {len(findings.unused)} unused")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--library", action="store_true", help="give the orphans private names")
    parser.add_argument("--skip", metavar="REGEX", help="plant nothing where new files get loaded")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the planted copies here")
    parser.add_argument("--scale", action="store_true", help="time generated projects")
    options = parser.parse_args()
    if not (options.folders or options.scale):
        parser.error("name a folder, or give --scale")
    with tempfile.TemporaryDirectory() as scratch:
        for folder in options.folders:
            copy = (options.keep or Path(scratch)) / folder.resolve().name
            if not folder.is_dir() or copy.exists():
                parser.error(f"{folder} must be a folder, and {copy} must not exist yet")
            measure(folder, copy, options)
        if options.scale:
            measure_scale(Path(scratch))


if __name__ == "__main__":
    main()
