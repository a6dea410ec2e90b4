"""Leave out the libraries that have no wheel for musl, where they would fail the whole install.

No marker tells musl from glibc, so the build does. A wheel that is built for musl carries that in
its tag, and installers there prefer it. To build one elsewhere, set CC_ENFORCER_PLATFORM to the
tag, such as musllinux_1_2_x86_64.
"""

import os
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.requirements import Requirement
from packaging.tags import platform_tags


def musl_tag() -> str | None:
    given = os.environ.get("CC_ENFORCER_PLATFORM")
    tags = [given] if given else platform_tags()
    return next((tag for tag in tags if tag.startswith("musllinux")), None)


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        tag = musl_tag()
        lacking = (
            [name for name, end in self.config["no-musl-wheel"].items() if tag.endswith(end)]
            if tag
            else []
        )
        lines = self.config["dependencies"]
        metadata["dependencies"] = [line for line in lines if Requirement(line).name not in lacking]


class WheelTag(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if tag := musl_tag():
            build_data["tag"] = f"py3-none-{tag}"
