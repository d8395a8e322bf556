"""A service names what it uses by type, and the node makes one of each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import signature
from typing import Any, NewType, TypeVar, cast, dataclass_transform

Made = TypeVar("Made")
NodeId = NewType("NodeId", str)


@dataclass_transform(kw_only_default=True, eq_default=False)
class Service:
    """A dataclass. Its fields without a default are the services that it uses."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        dataclass(kw_only=True, eq=False, repr=False)(cls)


class Services:
    def __init__(self, given: Mapping[Any, object]) -> None:
        """`given` has, by type, whatever is not a `Service` and so cannot be made here."""
        self._made = dict(given)

    def __getitem__(self, kind: type[Made]) -> Made:
        if kind not in self._made:
            if not (isinstance(kind, type) and issubclass(kind, Service)):
                raise TypeError(f"{kind} is not a Service, and the node was not given one.")
            self._made[kind] = self.call(kind)
        return cast(Made, self._made[kind])

    def call(self, function: Callable[..., Made]) -> Made:
        """Passes each parameter that has no default the service of its type."""
        needs = (one for one in signature(function).parameters.values() if one.default is one.empty)
        return function(**{one.name: self[one.annotation] for one in needs})
