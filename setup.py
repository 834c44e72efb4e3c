"""Compiles Tak's core, which is each module that has a .pxd file beside it, as one extension.

Cython calls across extensions through pointers, so a C compiler could inline nothing between
them. The sources are therefore concatenated, in import order, under the name of the first.
"""

import ast
import re
import sys
from contextlib import suppress
from graphlib import TopologicalSorter
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

EXTENSION = "boardgames.tak._board"
# Its .pxd file declares C functions, which take the place of its source.
PRIMITIVES = "boardgames.tak._primitives"
CODES = "boardgames.tak._codes"
MERGED = Path("build/merged")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
}
# Below -O3, gcc does not vectorize the network's loops. More inlining gains a tenth in search.
FLAGS = ["-O3", "--param=max-inline-insns-auto=150", "-g0", "-Wno-sign-compare"]
IMPORT = re.compile(
    r"^(?:c?import (?P<whole>[\w.]+) as (?P<alias>\w+)"
    r"|from (?P<part>[\w.]+) c?import (?:\([^)]*\)|.*))\n",
    re.MULTILINE,
)
CONSTANTS = re.compile(r"^cdef const (?P<type>int|uint64_t) (?P<names>.*)", re.MULTILINE)
# Makes each merged module's name import the extension.
ALIASES = """
import importlib, sys
for _name in {names}:
    _package, _, _module = _name.rpartition(".")
    sys.modules[_name] = sys.modules[__name__]
    setattr(importlib.import_module(_package), _module, sys.modules[__name__])
"""


def path_of(module, suffix):
    return Path(*module.split(".")).with_suffix(suffix)


def read(module, suffix):
    return path_of(module, suffix).read_text(encoding="utf-8")


def core_modules():
    headers = sorted(Path("boardgames").rglob("*.pxd"))
    modules = [".".join(header.with_suffix("").parts) for header in headers]
    imports = {
        module: [one["whole"] or one["part"] for one in IMPORT.finditer(read(module, ".py"))]
        for module in modules
    }
    return [module for module in TopologicalSorter(imports).static_order() if module in modules]


def without_imports(text, modules):
    """The text with `core.name` as `name`, and without its imports of these modules."""
    for found in list(IMPORT.finditer(text)):
        if (found["whole"] or found["part"]) in modules:
            text = text.replace(found[0], "")
            if found["alias"]:
                text = re.sub(rf"(?<![\w.]){found['alias']}\.(?=\w)", "", text)
    return text


def check_names(source):
    """Merging must not let one name hide another."""
    taken = set()
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Assign):
            names = {name for target in statement.targets for name in bound_names(target)}
        else:
            names = {statement.name} if hasattr(statement, "name") else set()
        if names & taken:
            sys.exit(f"Two compiled modules define {', '.join(names & taken)}.")
        taken |= names
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef) and (both := bound_names(function) & taken):
            sys.exit(f"In {function.name}, {', '.join(both)} hides a name of the compiled core.")


def bound_names(tree):
    return {
        node.arg if isinstance(node, ast.arg) else node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.arg)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    }


def with_constants_inlined(source, header):
    """Cython makes a variable of each constant. Those declared `const` become C literals."""
    tree, values, inlined = ast.parse(source), {}, set()
    for statement in ast.parse(read(CODES, ".py")).body + tree.body:
        if isinstance(statement, ast.Assign):
            with suppress(NameError):
                exec(ast.unparse(statement), values)

    def declare(found):
        inlined.update(names := found["names"].split(", "))
        suffix = "" if found["type"] == "int" else "ull"
        lines = (f'    {found["type"]} C_{name} "({values[name]:d}{suffix})"' for name in names)
        return "\n".join(["cdef extern from *:", *lines])

    header = CONSTANTS.sub(declare, header)
    for function in ast.walk(tree):
        for node in ast.walk(function) if isinstance(function, ast.FunctionDef) else ():
            if isinstance(node, ast.Name) and node.id in inlined:
                node.id = f"C_{node.id}"
    return ast.unparse(tree), header


def write_if_changed(path, text):
    """So that an unchanged core is not compiled again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.write_text(text, encoding="utf-8")


def merged_extension():
    modules = core_modules()
    compiled = [module for module in modules if module != PRIMITIVES]
    source = "".join(without_imports(read(module, ".py"), modules) for module in compiled)
    check_names(source)
    header = "".join(without_imports(read(module, ".pxd"), modules) for module in modules)
    source, header = with_constants_inlined(source, header)
    path = MERGED / path_of(EXTENSION, ".py")
    write_if_changed(path, "from cython import nogil\n" + source + ALIASES.format(names=compiled))
    write_if_changed(path.with_suffix(".pxd"), header)
    for package in path.relative_to(MERGED).parents[:-1]:
        write_if_changed(MERGED / package / "__init__.py", "")
    primitives = path_of(PRIMITIVES, ".h")
    return Extension(
        EXTENSION,
        [path.as_posix()],
        include_dirs=[primitives.parent.as_posix()],
        depends=[primitives.as_posix()],
    )


class OptionalBuild(build_ext):
    """Removes the extensions of older builds that it does not replace: they would hide sources."""

    def build_extension(self, extension):
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = FLAGS
        super().build_extension(extension)

    def run(self):
        self.remove_built(set(core_modules()) - {EXTENSION})
        inplace = self.inplace
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            print(f"Not compiled, so Tak will run interpreted: {error}", file=sys.stderr)
            self.inplace, self.extensions = inplace, []
            self.remove_built([EXTENSION])

    def remove_built(self, modules):
        inplace = self.inplace
        for self.inplace in (False, inplace):
            for module in modules:
                Path(self.get_ext_fullpath(module)).unlink(missing_ok=True)


setup(
    ext_modules=cythonize(
        [merged_extension()], include_path=[str(MERGED)], compiler_directives=DIRECTIVES
    ),
    cmdclass={"build_ext": OptionalBuild},
)
