"""Holding what a user's code imports on a worker against what it imports on the user's machine."""

import sys
from importlib.abc import MetaPathFinder

from archsim.lab.workers.user_code import PackedCode, Requirement
from archsim.lab.workers.versions import package_of, packages_named_by, version_of


class ImportWatch(MetaPathFinder):
    """Notes every package that is looked for from now on, whether or not it is found. It finds none itself."""

    def __init__(self, code: PackedCode) -> None:
        self._code, self._own = code, {package_of(module) for module in code.modules}
        # One that archsim has imported already, such as numpy, is never looked for again.
        self._unchecked = {name for name, needed in code.requirements.items() if needed.named and name in sys.modules}
        sys.meta_path.insert(0, self)

    def find_spec(self, fullname: str, path: object, target: object = None) -> None:
        if "." not in fullname:
            self._unchecked.add(fullname)

    def requirements(self) -> dict[str, Requirement]:
        """On the user's machine, once the code is loaded."""
        named = packages_named_by(self._own)
        versions = {name: version_of(name, self._own) for name in (named | self._unchecked) - {"archsim"}}
        return {name: Requirement(version, name in named) for name, version in versions.items() if version}

    def check(self) -> None:
        """Raises `CannotLoad` if the code has asked for a package that is missing here, or has another version."""
        for name in sorted(self._unchecked & self._code.requirements.keys()):
            needed, found = self._code.requirements[name], version_of(name, self._own)
            if found is None and needed.named:  # a library, though, may do without a helper on another system
                raise self._code.cannot_load(f"No module named {name!r}")
            if found not in (None, needed.version):
                raise self._code.cannot_load(
                    f"it has another version of {name} ({found}, where yours is {needed.version})"
                )
        self._unchecked.clear()
