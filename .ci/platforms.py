"""The README's install resolves with wheels alone on every system on which Streamlit's own does."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SYSTEMS = ("manylinux_2_28", "apple-darwin", "pc-windows-msvc")
PYTHONS = ("3.11", "3.14")


def resolved(platform: str, python: str, *sources: str, text: str = "") -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-header", "--only-binary", ":all:", *sources]
    command += ["--python-platform", platform, "--python-version", python]
    return subprocess.run(command, cwd=ROOT, input=text, capture_output=True, encoding="utf-8")


def verdict(target: tuple[str, str]) -> str:
    ours = resolved(*target, "pyproject.toml", "-c", "constraints.txt")
    if ours.returncode == 0:
        return "resolves" if "numba==" in ours.stdout else "resolves, without the compiler"
    if "no usable wheels" in resolved(*target, "-", text="streamlit>=1.69").stderr:
        return "Streamlit itself lacks wheels"
    sys.exit(f"{target}: {ours.stderr}")


def main() -> None:
    targets = [
        (f"{chip}-{system}", python) for system, chip, python in product(SYSTEMS, ("x86_64", "aarch64"), PYTHONS)
    ]
    with ThreadPoolExecutor(6) as pool:
        for (platform, python), found in zip(targets, pool.map(verdict, targets), strict=True):
            print(f"{platform}, Python {python}: {found}")


if __name__ == "__main__":
    main()
