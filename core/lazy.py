"""An attribute that is worked out when it is first read, and then kept."""

import functools
from typing import Any, Self, TypeVar, overload

T = TypeVar("T", covariant=True)


class cached_property(functools.cached_property[T]):  # noqa: TID251
    """Without the lock that Python 3.11 shares among all the objects of a class.

    With it, every visitor's small tree would wait while one visitor's large tree is being read.
    """

    @overload
    def __get__(self, instance: None, owner: type[Any] | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type[Any] | None = None) -> T: ...
    def __get__(self, instance: object, owner: type[Any] | None = None) -> Any:
        return (
            self if instance is None else vars(instance).setdefault(str(self.attrname), self.func(instance))
        )
