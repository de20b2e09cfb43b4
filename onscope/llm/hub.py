"""Files from the model hub. Its client moves a file into the cache only once it is whole."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx2
import huggingface_hub
from huggingface_hub import constants, errors
from huggingface_hub.utils.tqdm import tqdm

from onscope.errors import OnscopeError

Notify = Callable[[str], None]

LISTING_TIMEOUT = 5.0  # all that a dead network adds to a start with the cached fallback model
ANNOUNCED_SIZE = 20_000_000  # smaller files arrive before anyone wonders

constants.HF_HUB_DISABLE_TELEMETRY = True


class HubError(OnscopeError):
    def __init__(self, repo: str, cause: str, fix: str) -> None:
        super().__init__(f"Cannot get {repo}: {cause}. {fix}")
        self.cause = cause


def cached_files(repo: str) -> dict[str, Path]:
    """What is here already, by its name in the repository. Needs no network."""
    snapshots = Path(constants.HF_HUB_CACHE, f"models--{repo.replace('/', '--')}", "snapshots")
    return {
        file.relative_to(snapshot).as_posix(): file
        for snapshot in sorted(snapshots.glob("*"), key=lambda folder: folder.stat().st_mtime)
        for file in snapshot.rglob("*")
        if file.is_file()
    }


def list_files(repo: str) -> list[str]:
    with _explained(repo):
        info = huggingface_hub.model_info(repo, timeout=LISTING_TIMEOUT)
    return [file.rfilename for file in info.siblings or []]


def download(repo: str, names: Sequence[str], notify: Notify) -> list[Path]:
    with _explained(repo):
        return [_download_one(repo, name, notify) for name in names]


def _download_one(repo: str, name: str, notify: Notify) -> Path:
    planned = huggingface_hub.hf_hub_download(repo, name, dry_run=True)
    size = planned.file_size or 0
    large = planned.will_download and size >= ANNOUNCED_SIZE
    if large:
        notify(f"Downloading {name} from {repo} ({size / 1e6:,.0f} MB), once.")
    bar = tqdm if large and sys.stderr.isatty() else PlainProgress
    return Path(huggingface_hub.hf_hub_download(repo, name, tqdm_class=bar))


class PlainProgress(tqdm):
    """A line for each tenth of a large download, where a bar that redraws itself cannot be used."""

    n: float

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]

    def update(self, n: float | None = 1) -> None:
        before, self.n = self.n, self.n + (n or 0)
        total = self.total or 0
        if total >= ANNOUNCED_SIZE and self.n * 10 // total > before * 10 // total:
            print(f"  {self.n / 1e6:,.0f} of {total / 1e6:,.0f} MB", file=sys.stderr)


@contextmanager
def _explained(repo: str) -> Iterator[None]:
    try:
        yield
    except errors.GatedRepoError as error:
        raise HubError(repo, "it is gated", "Accept its terms and set HF_TOKEN.") from error
    except errors.HfHubHTTPError as error:
        cause = f"the hub answered {error.response.status_code}"
        raise HubError(repo, cause, "Check the name, or give --model a GGUF file.") from error
    except (httpx2.HTTPError, errors.OfflineModeIsEnabled, errors.LocalEntryNotFoundError) as error:
        fix = "Go online, or give --model a GGUF file."
        raise HubError(repo, "the hub is out of reach", fix) from error
    except (OSError, RuntimeError, errors.DryRunError) as error:
        cause = " ".join(str(error).split())[:120]
        raise HubError(repo, cause, "Check the network and the free disk space.") from error
