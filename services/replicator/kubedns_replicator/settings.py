"""The replicator's options."""

from dataclasses import dataclass

from kubedns_common.service.options import bundle, namespace_name, option, shard_name


@dataclass(frozen=True)
class Settings:
    target_namespace: str | None = None
    target_class: str | None = None


settings_options = bundle(
    "replicator",
    Settings,
    option(
        "--target-namespace",
        callback=namespace_name,
        help="Put every replica here, renamed. Default: a generated namespace for each of the source.",
    ),
    option(
        "--target-class", callback=shard_name, help="The class of root zones in the target. Default: none."
    ),
)
