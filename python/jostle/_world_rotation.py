"""The part of `World` for rotation, forces and sleep."""

from numpy.typing import ArrayLike

from . import _convert as convert
from . import _core
from ._convert import body
from ._locking import Lockable, locked
from ._values import Vec2
from .typing import BodyLike, Floats, IdsLike, Integers, LayersLike, VectorLike


class RotationMethods(Lockable):
    _native: _core.World

    @locked
    def rotates(self, id: BodyLike, /) -> bool:
        """Whether contacts, joints and torques turn the body."""
        return self._native.rotates(body(id))

    @locked
    def angular_velocity(self, id: BodyLike, /) -> float:
        """The body's angular velocity, in radians per unit time."""
        return self._native.angular_velocity(body(id))

    @locked
    def angular_damping(self, id: BodyLike, /) -> float:
        """The body's angular damping."""
        return self._native.angular_damping(body(id))

    @locked
    def inertia(self, id: BodyLike, /) -> float:
        """The moment of inertia about the centre of mass, as set or computed."""
        return self._native.inertia(body(id))

    @locked
    def center_of_mass(self, id: BodyLike, /) -> Vec2:
        """The centre of mass in world coordinates.

        The body turns about it, while `position` is its origin.
        """
        return self._native.center_of_mass(body(id))

    @locked
    def local_center_of_mass(self, id: BodyLike, /) -> Vec2 | None:
        """The centre of mass that you have set, or None if it is computed from the shape."""
        return self._native.local_center_of_mass(body(id))

    @locked
    def velocity_at(self, id: BodyLike, point: VectorLike, /) -> Vec2:
        """The velocity of the body at `point`, in world coordinates.

        It includes the effect of the body's spin.
        """
        return self._native.velocity_at(body(id), convert.vector("point", point))

    @locked
    def set_rotates(self, id: BodyLike, rotates: bool, /) -> None:
        """Lets contacts, joints and torques turn the body."""
        self._native.set_rotates(body(id), convert.flag("rotates", rotates))

    @locked
    def set_angular_velocity(self, id: BodyLike, angular_velocity: float, /) -> None:
        """Sets the angular velocity. A character cannot spin, so for one it raises `Error` unless it is 0."""
        self._native.set_angular_velocity(body(id), convert.number("angular_velocity", angular_velocity))

    @locked
    def set_angular_damping(self, id: BodyLike, damping: float, /) -> None:
        """Makes each step divide the spin by 1 + damping * dt."""
        self._native.set_angular_damping(body(id), convert.number("damping", damping))

    @locked
    def set_inertia(self, id: BodyLike, inertia: float | None, /) -> None:
        """Sets the moment of inertia. Pass None to have it computed from the shape and the mass again."""
        self._native.set_inertia(body(id), convert.optional_number("inertia", inertia))

    @locked
    def set_local_center_of_mass(self, id: BodyLike, center: VectorLike | None, /) -> None:
        """Sets the centre of mass, relative to the shape's origin. Pass None to return to the default."""
        self._native.set_local_center_of_mass(body(id), convert.optional_vector("center", center))

    @locked
    def apply_angular_impulse(self, id: BodyLike, impulse: float, /) -> None:
        """Changes the angular momentum of a dynamic body that `rotates`."""
        self._native.apply_angular_impulse(body(id), convert.number("impulse", impulse))

    @locked
    def apply_torque(self, id: BodyLike, torque: float, /) -> None:
        """Applies a torque throughout the next step, if the body is dynamic and `rotates`."""
        self._native.apply_torque(body(id), convert.number("torque", torque))

    @locked
    def is_asleep(self, id: BodyLike, /) -> bool:
        """Whether the body is asleep. Bodies sleep only in a world with `sleep=True`."""
        return self._native.is_asleep(body(id))

    @locked
    def wake(self, id: BodyLike, /) -> None:
        """Wakes the body, and the bodies that rest with it."""
        self._native.wake(body(id))

    @locked
    def apply_force(self, id: BodyLike, force: VectorLike, /, point: VectorLike | None = None) -> None:
        """Applies a force to a dynamic body throughout the next step, at `point` or at its centre of mass."""
        self._native.apply_force(
            body(id), convert.vector("force", force), convert.optional_vector("point", point)
        )

    @locked
    def apply_blast(
        self, center: VectorLike, radius: float, impulse: float, *, layers: LayersLike = None
    ) -> Integers:
        """Pushes the dynamic bodies away from `center`, and returns their ids.

        The impulse falls linearly to 0 at `radius`. Walls give no shelter.
        """
        mask = convert.layer_mask("layers", layers)
        numbers = convert.number("radius", radius), convert.number("impulse", impulse)
        return self._native.apply_blast(convert.vector("center", center), *numbers, mask)

    @locked
    def angles(self, ids: IdsLike | None = None, /) -> Floats:
        """A copy of the angles of `ids`. By default it reads all of `bodies()`."""
        return self._native.angles(self._native.bodies() if ids is None else convert.ids(ids))

    @locked
    def angular_velocities(self, ids: IdsLike | None = None, /) -> Floats:
        """A copy of the angular velocities of `ids`. By default it reads all of `bodies()`."""
        return self._native.angular_velocities(self._native.bodies() if ids is None else convert.ids(ids))

    @locked
    def set_angular_velocities(self, ids: IdsLike, angular_velocities: ArrayLike, /) -> None:
        """Gives the bodies one angular velocity each, or one for all."""
        ids = convert.ids(ids)
        self._native.set_angular_velocities(
            ids, convert.each("angular_velocities", angular_velocities, (len(ids),))
        )

    @locked
    def apply_forces(self, ids: IdsLike, forces: ArrayLike, /) -> None:
        """`apply_force` with one force for each body, or one for all."""
        ids = convert.ids(ids)
        self._native.apply_forces(ids, convert.each("forces", forces, (len(ids), 2)))

    @locked
    def apply_torques(self, ids: IdsLike, torques: ArrayLike, /) -> None:
        """`apply_torque` with one torque for each body, or one for all."""
        ids = convert.ids(ids)
        self._native.apply_torques(ids, convert.each("torques", torques, (len(ids),)))
