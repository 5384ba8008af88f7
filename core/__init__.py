"""TreeTrace without its pages: read a table, grow a tree, and keep all the working."""

from typing import TYPE_CHECKING

from .text import InputError

__all__ = ["InputError", "induce"]

if TYPE_CHECKING:
    from .api import induce
else:

    def __getattr__(name: str) -> object:
        """The engine is imported at its first use: the command that only starts the server has none."""
        if name != "induce":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .api import induce

        return induce

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
