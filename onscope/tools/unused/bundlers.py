"""Whether a package is built from named entry points alone, so that no other source is shipped."""

import re
from typing import Any

from onscope.tools.unused.facts import HOLE, Facts
from onscope.tools.unused.kinds import Kind, kind_of
from onscope.tools.unused.project import Project, within

BUNDLER = re.compile(r"(?<![\w-])(unbuild|tsup|tsdown|rollup)(?![\w-])")
BUNDLER_CONFIG = re.compile(r"(^|/)(build|tsup|tsdown|rollup)[\w.-]*\.config\.[\w.]+$")
BUILD_SCRIPT = re.compile(r"build|bundle|compile|pack|prepare|publish(Only)?$|^release:")
DOCS_SCRIPT = re.compile(r"(^|[:-])(docs?|website|storybook)($|:)")
# Anything else might compile or copy a whole folder, as tsc and Babel do.
PLAIN_COMMAND = re.compile(
    r"(unbuild|tsup|tsdown|rollup|automd|rimraf|rm|vitest|jest|publint)( [\w ./=,-]*)?"
    r"|(npm|pnpm|yarn)( run)? (?P<script>[\w:-]+)"
)


def bundler_settings(
    project: Project, facts: dict[str, Facts], folder: str, manifest: dict[str, Any]
) -> set[str] | None:
    """The words that the bundler is given. None unless the build plainly takes no whole folder."""
    commands = _build_commands(manifest)
    configs = [facts[p] for p in project.children.get(folder, []) if BUNDLER_CONFIG.search(p)]
    if not any(map(BUNDLER.match, commands)) or not all(map(_is_self_contained, configs)):
        return None
    if any(map(BUNDLER.fullmatch, manifest)) or "build" in manifest:
        return None  # its settings are in the manifest
    bundling = " ".join(filter(BUNDLER.match, commands))
    if re.search(r" (-c|--config)[ =][^-]", bundling):
        return None  # or in some other file
    words = {*re.split("[ =,]", bundling), *(s for config in configs for s in config.strings)}
    for word in filter(None, words):
        inside = project.folders.get(within(folder, word), [])
        is_output = word.strip("./").partition("/")[0] in {"dist", "build"}
        if not is_output and (HOLE in word or inside):
            return None
    return words


def names_a_module(project: Project, folder: str, words: set[str]) -> bool:
    keys = (within(folder, word) for word in words if "/" in word)
    paths = (p for key in keys for p in project.names.get(key) or project.stems.get(key, []))
    return Kind.JAVASCRIPT in map(kind_of, paths)


def _build_commands(manifest: dict[str, Any]) -> list[str]:
    """Empty if one of them is not understood."""
    scripts = manifest.get("scripts")
    if not isinstance(scripts, dict):
        return []
    pending = [
        name for name in scripts if BUILD_SCRIPT.search(name) and not DOCS_SCRIPT.search(name)
    ]
    seen, commands = set(pending), []
    while pending:
        for command in map(str.strip, str(scripts[pending.pop()]).split("&&")):
            if not (match := PLAIN_COMMAND.fullmatch(command)):
                return []
            commands.append(command)
            if (script := match["script"]) and script not in seen:
                if script not in scripts:
                    return []  # `yarn tsc` runs a program
                seen.add(script)
                pending.append(script)
    return commands


def _is_self_contained(config: Facts) -> bool:
    borrows = any(n.startswith(".") and not n.endswith("package.json") for n in config.imports)
    is_computed = config.listings or config.computed_imports or config.starts_processes
    return config.understood and not (borrows or is_computed or config.text)
