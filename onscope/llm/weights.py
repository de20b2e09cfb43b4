"""From what `--model` says to a GGUF file on this machine."""

import json
import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatch
from pathlib import Path

from filelock import FileLock
from huggingface_hub import constants

from onscope.errors import OnscopeError
from onscope.llm import convert, hub
from onscope.llm.hub import Notify
from onscope.state import digest

DEFAULT_MODEL = "Qwen/Qwen3-4B-GGUF:Qwen3-4B-Q4_K_M.gguf"
FALLBACK_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
PREFERRED_QUANTS = ("Q4_K_M", "Q4_0", "Q5_K_M", "Q8_0")

HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?::(.+))?", re.ASCII)
SPLIT_PART = re.compile(r"-(\d{5})-of-(\d{5})\.gguf$")
SOURCE_FILES = ("config.json", "tokenizer*.json", "chat_template.jinja", "model*.safetensors")


def find_weights(model: str | None, notify: Notify) -> Path:
    """Downloads and converts what it must. A model that is cached needs no network."""
    try:
        return _named(model, notify) if model else _default(notify)
    except (OSError, RuntimeError, ValueError) as error:
        raise OnscopeError(
            f"Cannot prepare the model ({str(error)[:160]}). "
            "Check --model, and that the cache (HF_HOME) can be written."
        ) from error


def _named(model: str, notify: Notify) -> Path:
    path = Path(model).expanduser()
    if path.is_file():
        return path
    if path.is_dir():
        return _from_folder(path.resolve(), notify)
    name = HUB_NAME.fullmatch(model)
    if name is None or ".." in model or "--" in name[1] or name[1].endswith(".gguf"):
        raise OnscopeError(
            f"The model {model!r} is no file, folder or hub repository (owner/name). "
            "Correct it, or add --base-url if a server has it."
        )
    return _from_hub(name[1], name[2], notify)


def _default(notify: Notify) -> Path:
    try:
        return _named(DEFAULT_MODEL, notify)
    except hub.HubError as error:
        repo = DEFAULT_MODEL.partition(":")[0]
        notify(f"{repo} cannot be had ({error.cause}); using the weaker {FALLBACK_MODEL}.")
        return _named(FALLBACK_MODEL, notify)


def _from_folder(folder: Path, notify: Notify) -> Path:
    names = _sources(file.name for file in folder.iterdir())
    if not any(name.endswith(".safetensors") for name in names):
        raise OnscopeError(f"{folder} has no model.safetensors. Give --model a GGUF file.")
    # A folder can change under the same name, as it does while a model is fine-tuned.
    stats = [(folder / name).stat() for name in names]
    version = repr([folder, *((stat.st_size, stat.st_mtime_ns) for stat in stats)])
    return _convert_once(_converted_path(folder.name, version), lambda: folder, notify)


def _from_hub(repo: str, wanted: str | None, notify: Notify) -> Path:
    converted = _converted_path(repo.partition("/")[2], repo)
    if wanted is None and converted.exists():
        return converted
    cached = hub.cached_files(repo)
    if (parts := choose_gguf(cached, wanted)) and all(part in cached for part in parts):
        return cached[parts[0]]
    files = hub.list_files(repo)
    if parts := choose_gguf(files, wanted):
        return hub.download(repo, parts, notify)[0]
    if wanted is None and {"config.json", "tokenizer.json"} <= set(files):
        return _convert_once(converted, lambda: _download_sources(repo, files, notify), notify)
    choices = ", ".join(name for name in files if name.endswith(".gguf")) or "none"
    raise OnscopeError(
        f"{repo} has no {wanted or 'default'} model. "
        f"Name a GGUF file as owner/name:FILE (it has: {choices})."
    )


def choose_gguf(files: Iterable[str], wanted: str | None) -> list[str]:
    """The file that has this name or quantization, or all its parts if it is split."""
    models = sorted(name for name in files if name.endswith(".gguf") and "mmproj" not in name)
    for label in [wanted] if wanted else PREFERRED_QUANTS:
        pattern = rf"(^|[-./]){re.escape(label)}($|\.gguf$|{SPLIT_PART.pattern})"
        if matches := [name for name in models if re.search(pattern, name, re.IGNORECASE)]:
            return _all_parts(min(matches, key=len))
    return _all_parts(models[0]) if len(models) == 1 and not wanted else []


def _all_parts(name: str) -> list[str]:
    if not (split := SPLIT_PART.search(name)):
        return [name]
    stem, count = name[: split.start()], int(split[2])
    return [f"{stem}-{part:05}-of-{count:05}.gguf" for part in range(1, count + 1)]


def _sources(names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if any(fnmatch(name, glob) for glob in SOURCE_FILES))


def _download_sources(repo: str, files: list[str], notify: Notify) -> Path:
    """The small files come first: they tell whether the gigabytes would be of any use."""
    config, tokenizer = hub.download(repo, ["config.json", "tokenizer.json"], notify)
    convert.check_supported(json.loads(config.read_bytes()))
    convert.pre_tokenizer_name(json.loads(tokenizer.read_bytes()))
    hub.download(repo, _sources(files), notify)
    return config.parent


def _converted_path(name: str, identity: str) -> Path:
    return Path(constants.HF_ASSETS_CACHE, "onscope", digest(identity)[:12], f"{name}-Q4_0.gguf")


def _convert_once(target: Path, fetch: Callable[[], Path], notify: Notify) -> Path:
    """The target appears by a rename, so a file of that name is always whole."""
    if target.exists():
        return target
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_suffix(".partial")
    with FileLock(target.with_suffix(".lock")):
        if target.exists():  # another process made it while this one waited
            return target
        folder = fetch()
        notify(f"Converting to {target.name}, once.")
        try:
            convert.convert(folder, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    return target
