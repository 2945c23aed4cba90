"""People leave a room by its two doors. Usage: python evacuation.py [--people N] [--door-width METRES]"""

import argparse

import numpy as np

import jostle

WIDTH, DEPTH, WALL, RADIUS = 20, 12, 0.2, 0.2  # In metres.
SPACING = 0.6  # Between the places where people may start.
DT, MOST_TIME = 0.05, 600  # In seconds.


def add_room(world: jostle.World, door_width: float) -> list[tuple[float, float, float, float]]:
    """Builds a room with a door in the middle of each short wall. Returns an exit beyond each door."""
    near, far = (DEPTH - door_width) / 2, (DEPTH + door_width) / 2
    walls: list[tuple[float, ...]] = [(-WALL, y, WIDTH + WALL, y + WALL) for y in (-WALL, DEPTH)]
    for x in (-WALL, WIDTH):
        walls += [(x, 0, x + WALL, near), (x, far, x + WALL, DEPTH)]
    for left, top, right, bottom in walls:
        center = (left + right) / 2, (top + bottom) / 2
        world.add(type="static", shape=jostle.Box(right - left, bottom - top), position=center)
    return [(-3, 0, -1, DEPTH), (WIDTH + 1, 0, WIDTH + 3, DEPTH)]


def evacuate(navigator: jostle.Navigator, people: jostle.typing.Integers) -> list[float]:
    """Removes people as they arrive, and returns the times of that."""
    times: list[float] = []
    for step in range(round(MOST_TIME / DT)):
        navigator.steer(DT)
        navigator.world.step(DT)
        arrived = navigator.has_arrived(people)
        times += [step * DT] * navigator.world.remove_many(people[arrived])
        people = people[~arrived]
        if len(people) == 0:
            return times
    raise SystemExit(f"{len(people)} people are still inside after {MOST_TIME} s")


def main() -> None:
    places = np.mgrid[SPACING : WIDTH - RADIUS : SPACING, SPACING : DEPTH - RADIUS : SPACING].reshape(2, -1).T
    parser = argparse.ArgumentParser(description="People leave a room by its two doors.")
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--door-width", type=float, default=1.2, metavar="METRES")
    options = parser.parse_args()
    if not 20 <= options.people <= len(places):
        parser.error(f"--people must be from 20 to {len(places)}")
    if not 0 < options.door_width < DEPTH:
        parser.error(f"--door-width must be between 0 and {DEPTH}")

    random = np.random.default_rng(1)
    world = jostle.World()
    exits = add_room(world, options.door_width)
    people = world.add_many(random.choice(places, options.people, replace=False), radius=RADIUS)
    speeds = random.normal(1.34, 0.26, len(people)).clip(0.7, 2)
    navigator = jostle.Navigator(world, jostle.NavigatorConfig.pedestrians())
    navigator.send(people, jostle.Goal.nearest_of(exits), speeds)
    times = evacuate(navigator, people)

    # The first and the last tenth are left out, as the doors are not busy then.
    first, last = len(times) // 10, len(times) * 9 // 10
    flow = (last - first) / (times[last] - times[first])
    print(f"{len(times)} people left in {times[-1]:.1f} s")
    print(f"{flow:.2f} people a second, or {flow / (2 * options.door_width):.2f} for each metre of door")


if __name__ == "__main__":
    main()
