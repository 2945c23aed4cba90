"""What happens when two things meet: their layers' rule, and their materials."""

import dataclasses
from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import Any

from . import _convert as convert
from ._public import field_names, record


@record
class Rule:
    """What happens when bodies of two layers meet.

    Attributes:
        solid: Whether they are pushed apart.
        report: Whether they make events.
        stay: Whether those events include a "stay" in each step.
    """

    _: KW_ONLY
    solid: bool = True
    report: bool = True
    stay: bool = True

    def __post_init__(self) -> None:
        convert.fields(self, solid=convert.flag, report=convert.flag, stay=convert.flag)

    @staticmethod
    def sensor() -> "Rule":
        """They pass through each other, and make events."""
        return Rule(solid=False)

    @staticmethod
    def none() -> "Rule":
        """They pass through each other unreported. Such a pair costs nothing."""
        return Rule(solid=False, report=False)


@record
class Material:
    """The surface of a body or of terrain.

    A contact uses the larger of its two restitutions, the larger rolling resistance, and the geometric mean
    of the frictions.

    Attributes:
        restitution: From 0 (no bounce) to 1 (elastic).
        friction: Coulomb's coefficient, 0 or more.
        rolling_resistance: Brings a rolling body to rest. A tyre on a road has about 0.01.
        surface_speed: Makes a conveyor belt. With y pointing down, a positive speed moves its top to the
            right.
    """

    _: KW_ONLY
    restitution: float = 0.0
    friction: float = 0.0
    rolling_resistance: float = 0.0
    surface_speed: float = 0.0

    def __post_init__(self) -> None:
        convert.fields(self, **dict.fromkeys(field_names(self), convert.number))


_MATERIAL_FIELDS = field_names(Material)


def as_material(name: str, value: Any) -> Material:
    return convert.instance(name, value, Material)


def with_material(fields: dict[str, Any], usual: Material) -> dict[str, Any]:
    """The fields, with those of `Material` made part of their `material`, or else of `usual`."""
    if changes := {name: fields.pop(name) for name in _MATERIAL_FIELDS if name in fields}:
        material = as_material("material", fields.get("material", usual))
        fields["material"] = dataclasses.replace(material, **changes)
    return fields


SURFACE: dict[str, Callable[[str, Any], object]] = {
    "material": as_material,
    "layer": convert.integer,
    "tag": convert.tag,
    "one_way": convert.optional_side,
}
"""The converters of the fields that bodies and terrain share."""
