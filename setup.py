"""Compiles each module that has a .pxd file beside it: all of them, or none."""

import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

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


class BuildAllOrNone(build_ext):
    """An interpreted module cannot call a compiled one's C methods, so a mixture would not run."""

    def build_extension(self, extension):
        # Below this level, gcc does not vectorize the network's loops.
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = ["-O3", "-g0"]
        super().build_extension(extension)

    def run(self):
        self.parallel = self.parallel or True
        places = {False, bool(self.inplace)}
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            print(f"Not compiled, so Tak will run interpreted: {error}", file=sys.stderr)
            for self.inplace in places:
                for extension in self.extensions:
                    Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


extensions = [
    Extension(".".join(header.with_suffix("").parts), [header.with_suffix(".py").as_posix()])
    for header in sorted(Path("boardgames").rglob("*.pxd"))
]
setup(
    ext_modules=cythonize(extensions, build_dir="build/c", compiler_directives=DIRECTIVES),
    cmdclass={"build_ext": BuildAllOrNone},
)
