"""Checks that every dependency, on every system, can be used under permissive licences alone."""

import json
import re
import subprocess
import sys

PERMISSIVE = {
    "MIT",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "0BSD",
    "CC0-1.0",
    "IJG",
    "ISC",
    "Zlib",
    "Unlicense",
    "Unicode-3.0",
    # It asks nothing of those who use its files unmodified.
    "MPL-2.0",
}
PROJECTS = [".", "bindings/js/engine", "bindings/python", "site"]


def is_permissive(expression: str) -> bool:
    while group := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(group[0], "MIT" if is_permissive(group[1]) else "none")
    choices = re.split(r" OR |/", expression)
    return any(
        all(name.split(" WITH ")[0].strip() in PERMISSIVE for name in choice.split(" AND ")) for choice in choices
    )


def main() -> None:
    command = ["cargo", "metadata", "--locked", "--all-features", "--format-version=1"]
    packages = [
        package
        for folder in PROJECTS
        for package in json.loads(subprocess.check_output(command, cwd=folder))["packages"]
    ]
    others = [
        f"{package['name']}: {package['license']}"
        for package in packages
        if not is_permissive(package["license"] or "")
    ]
    if others:
        sys.exit("These dependencies are not known to be permissive:\n" + "\n".join(others))


if __name__ == "__main__":
    main()
