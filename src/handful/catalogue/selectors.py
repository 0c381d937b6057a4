"""Builds a selector from whatever a user calls it."""

from typing import Any

import handful
from handful.catalogue.loading import build
from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError, unknown


def selector_named(name: str, seed: int) -> Any:
    """Build a selector from its name in the catalogue, its class's name or its import path."""
    if ":" in name or "." in name:
        try:
            return build({"import": name, "params": {}}, seed)
        except Exception as error:  # Importing a user's file can raise anything.
            raise InputError(f"`method` {name} cannot be loaded: {error}") from error
    catalogue, entries = Catalogue(), dict[str, str]()
    for entry in catalogue.method_names():
        public = str(catalogue.method(entry).import_path).removeprefix("handful.")
        if handful.DEFINING_MODULES.get(public, "").startswith("handful.methods.selection."):
            entries.setdefault(public.casefold(), entry)
            entries[entry] = entry
    key = name.casefold().replace("-", "_")
    if key not in entries and key.replace("_", "") not in entries:
        raise unknown("selector", name, entries.values())
    (variant,) = catalogue.variants(entries.get(key) or entries[key.replace("_", "")])
    return build(variant.candidates[0]["spec"], seed)
