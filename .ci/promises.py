"""Holds the listings of the API and the flags against those of a release: `promises.py COMMIT`.

Other checks hold the listings against the code, and BLESS=1 rewrites them. Nothing rewrites the release's.
"""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

API = "crates/flipcell/tests/stored/api.txt"
FLAGS = "crates/flipcell-cli/tests/stored/flags.txt"
PACKAGES = ["bindings/js/api.txt", "bindings/python/api.txt"]
PRIVATE_FIELDS = "/* private fields */"
# Signatures that now take all that they took and more, each with the one that was released. A test calls each both ways.
WIDENED = {
    "pub fn cell<C, R>(col: impl Number<C>, row: impl Number<R>) -> Vec2": "pub fn cell(col: impl Into<f64>, row: impl Into<f64>) -> Vec2",
}


def api_promises(line: str) -> list[str]:
    """What a program can rely on in one line of the API, without what may change freely."""
    item, _, declaration = line.partition(": ")
    # Long signatures are wrapped, which leaves spaces and a last comma.
    declaration = declaration.replace("( ", "(").replace(", )", ")")
    if re.search(r"\bfn \w", declaration):
        promises = function_promises(declaration) + function_promises(WIDENED.get(declaration, declaration))
    elif "pub struct " in declaration:
        promises = struct_promises(declaration)
    elif declaration.startswith("pub const "):
        # A constant keeps its type, but its value may change, as the schema's does.
        promises = [declaration.partition(" = ")[0].removesuffix(";")]
    else:
        promises = [declaration]
    return [f"{item}: {promise}" for promise in promises]


def function_promises(declaration: str) -> list[str]:
    """Parameters may be renamed, and a function may become `const`."""
    unnamed = re.sub(r"(\(|, )[a-z_]\w*: ", r"\1", declaration)
    return [unnamed, unnamed.replace("const fn ", "fn ")]


def struct_promises(declaration: str) -> list[str]:
    """A struct may gain fields, unless a program can name them all."""
    if PRIVATE_FIELDS not in declaration and "#[non_exhaustive]" not in declaration:
        return [declaration]
    heading = re.split(r" \{|\(/\*", declaration.removeprefix("#[non_exhaustive]"))[0]
    fields = re.findall(r"pub \w+: .*?(?=, (?:pub |/\*|\}))", declaration)
    return [heading, *fields]


def flag_promises(line: str) -> list[str]:
    """Each spelling of a flag and whether it takes a value, or the name of an argument."""
    command, *words = line.replace(",", "").split()
    spellings = [word for word in words if word.startswith("-")]
    if not spellings:
        return [f"{command} {word.strip('<>[].')}" for word in words]
    value = " VALUE" if len(words) > len(spellings) else ""
    return [f"{command} {spelling}{value}" for spelling in spellings]


def broken(release: str, path: str, promises_in: Callable[[str], list[str]]) -> list[str]:
    def promises(listing: str) -> set[str]:
        return {promise for line in listing.splitlines() for promise in promises_in(line)}

    released = subprocess.check_output(["git", "show", f"{release}:{path}"], encoding="utf-8")
    return sorted(promises(released) - promises(Path(path).read_text(encoding="utf-8")))


def main() -> None:
    release = sys.argv[1]
    lost = broken(release, API, api_promises) + broken(release, FLAGS, flag_promises)
    released_packages = subprocess.check_output(["git", "ls-tree", "--name-only", release, *PACKAGES], encoding="utf-8")
    for path in released_packages.splitlines():
        lost += broken(release, path, lambda line: [line])
    if lost:
        sys.exit(
            "\n".join([*lost, "These were released, and are gone or changed. Put them back; they may be deprecated."])
        )


if __name__ == "__main__":
    main()
