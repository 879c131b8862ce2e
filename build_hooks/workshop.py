"""A scratch folder that fetches the build's tools and pinned packages when they are first needed."""

import os
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

PYODIDE_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
TIME_LIMIT = 900  # s, for one command


class BuildError(Exception):
    """A tool or a download failed."""


@dataclass(frozen=True)
class Workshop:
    root: Path
    scratch: Path

    def folder(self, name: str) -> Path:
        path = self.scratch / name
        path.mkdir()
        return path

    def run(self, *command: str | Path) -> None:
        """Run a command in the scratch folder, with the tools and `build_hooks` importable."""
        self._run(command, PYTHONPATH=os.pathsep.join([str(self.tools), str(self.root)]))

    def deno(self, *arguments: str | Path) -> None:
        self._run((self.deno_program, *arguments))

    @cached_property
    def deno_program(self) -> str | Path:
        # There is no wheel for Windows on Arm, which runs the one for x64.
        emulated = ("--platform", "win_amd64") if sysconfig.get_platform() == "win-arm64" else ()
        folder = self._pip_install("deno", *emulated)
        program = shutil.which("deno", path=os.pathsep.join(str(folder / d) for d in ("bin", "Scripts")))
        return program or folder / "bin/deno"

    @cached_property
    def tools(self) -> Path:
        return self._pip_install("tools")

    @cached_property
    def wheels(self) -> Path:
        """The unpacked packages of wheels.txt, checked against its hashes."""
        return self._pip_install("wheels", "--require-hashes", *PYODIDE_PLATFORM)

    @cached_property
    def npm(self) -> Path:
        """The packages of deno.json, checked against the hashes in deno.lock."""
        for name in ("deno.json", "deno.lock"):
            shutil.copy(self.root / name, self.scratch)
        self.deno("install", "--quiet", "--frozen", "--node-modules-dir=auto")
        return self.scratch / "node_modules"

    def _pip_install(self, name: str, *options: str) -> Path:
        target = self.scratch / name
        pip = (sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--no-user")
        listing = self.root / "build_hooks" / f"{name}.txt"
        command = (*pip, "--only-binary=:all:", *options, f"--target={target}", f"--requirement={listing}")
        self._run(command, PIP_REQUIRE_VIRTUALENV="0")
        return target

    def _run(self, command: tuple[str | Path, ...], **settings: str) -> None:
        # The system's certificates let deno through the proxies that campus networks use.
        defaults = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        try:
            subprocess.run(
                command,
                cwd=self.scratch,
                env=defaults | os.environ | settings,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=TIME_LIMIT,
                check=True,
            )
        except subprocess.CalledProcessError as error:
            raise BuildError("\n".join(error.stderr.strip().splitlines()[-8:]) or str(error)) from error
        except (OSError, subprocess.TimeoutExpired) as error:
            raise BuildError(str(error)) from error
