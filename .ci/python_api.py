"""Lists the public API of the package for Python, from its source."""

import ast
from pathlib import Path

PACKAGE = Path("bindings/python/flipcell")
MODULES = {"flipcell": "__init__", "flipcell.rich": "rich"}


def statements(module: str) -> list[ast.stmt]:
    return ast.parse(next(PACKAGE.glob(f"{module}.py*")).read_text()).body


def exported(module: str) -> list[str]:
    assignments = [node for node in statements(module) if isinstance(node, ast.Assign)]
    names = next(node.value for node in assignments if ast.unparse(node.targets[0]) == "__all__")
    return list(ast.literal_eval(names))


def definition(module: str, name: str) -> ast.stmt:
    for node in statements(module):
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name == name:
            return node
        if isinstance(node, ast.ImportFrom) and node.module and any(alias.name == name for alias in node.names):
            return definition(node.module, name)
    raise LookupError(f"{module} exports {name}, which it does not define")


def function_lines(name: str, function: ast.FunctionDef) -> list[str]:
    """Each keyword has a line of its own, so that adding one changes no other."""
    arguments = function.args
    keywords = [
        f"{name}(*, {ast.unparse(keyword)}{'' if default is None else f' = {ast.unparse(default)}'})"
        for keyword, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    ]
    arguments.kwonlyargs = []
    decorators = "".join(f"@{ast.unparse(decorator)} " for decorator in function.decorator_list)
    result = ast.unparse(function.returns) if function.returns else "None"
    return [f"{decorators}{name}({ast.unparse(arguments)}) -> {result}", *keywords]


def lines(node: ast.stmt, prefix: str = "") -> list[str]:
    if isinstance(node, ast.ClassDef):
        members = [line for member in node.body for line in lines(member, f"{node.name}.")]
        return [f"class {node.name}({', '.join(map(ast.unparse, node.bases))})", *members]
    if isinstance(node, ast.FunctionDef) and (node.name.startswith("__") or not node.name.startswith("_")):
        return function_lines(prefix + node.name, node)
    if isinstance(node, ast.AnnAssign):
        return [prefix + ast.unparse(node)]
    return []


def listing() -> list[str]:
    return [
        f"{public_name}: {line}"
        for public_name, module in MODULES.items()
        for name in exported(module)
        for line in lines(definition(module, name))
    ]
