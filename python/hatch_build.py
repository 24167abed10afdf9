"""Builds the engine first where it is missing, as it is when pip installs from a git URL."""

import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class EngineHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        repository = Path(self.root).parent
        if not (repository / "dist/notebook").is_dir():
            subprocess.run(["node", "scripts/build.mjs"], cwd=repository, check=True)
