"""Times the Python package beside SciPy and pymunk, on one thread, from NumPy arrays to NumPy arrays."""

import argparse
import math
import sys
import time

import numpy as np
import pandas as pd
import pymunk
import pymunk.batch
from scipy.spatial import cKDTree

import jostle

RADIUS, DT, SPEED, ACCELERATION = 0.5, 1 / 60, 3, 10


def side_of_square(bodies, coverage):
    return math.sqrt(bodies * math.pi * RADIUS**2 / coverage)


def best_time(work, repeats=5):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def print_row(name, seconds, ours, note):
    print(f"  {name:<7} {1000 * seconds:9.1f} ms {seconds / ours:6.1f}x  {note}", flush=True)


def scatter(options):
    bodies = options.bodies or 1_000_000
    print(f"scatter: {bodies} circles, best of 5")
    xy = np.random.default_rng(1).uniform(-0.5, 0.5, (bodies, 2)) * side_of_square(bodies, 0.4)
    ours, found = best_time(lambda: jostle.pairs(xy, RADIUS, threads=1))
    print_row("jostle", ours, ours, f"{len(found)} pairs")
    for note, settings in ("default tree", {}), ("unbalanced tree", {"balanced_tree": False}):
        theirs, expected = best_time(
            lambda settings=settings: cKDTree(xy, **settings).query_pairs(2 * RADIUS, output_type="ndarray")
        )
        print_row("SciPy", theirs, ours, f"{len(expected)} pairs, {note}")
    if not np.array_equal(np.sort(found @ [bodies, 1]), np.sort(expected @ [bodies, 1])):
        sys.exit("FAILED: they found different pairs")


def nearest_inputs(options):
    bodies, random = options.bodies or 1_000_000, np.random.default_rng(1)
    side = side_of_square(bodies, 0.4)
    yield "scatter", random.uniform(0, side, (bodies, 2))
    centres = random.uniform(0, 30 * side, (1000, 2))
    yield "clusters", centres[random.integers(1000, size=bodies)] + random.normal(0, 15, (bodies, 2))
    spreads = np.where(random.random((bodies, 1)) < 0.9, 1, 10_000)
    yield "a dense core in a sparse halo", random.normal(0, 1, (bodies, 2)) * spreads
    if options.table:
        yield options.table, pd.read_csv(options.table)[["longitude", "latitude"]].dropna().to_numpy()


def nearest(options):
    for name, xy in nearest_inputs(options):
        print(f"nearest: 5 for each of {len(xy)} points, {name}, best of 3")
        ours, found = best_time(lambda xy=xy: jostle.nearest(xy, 5, threads=1), 3)
        theirs, (distances, _) = best_time(lambda xy=xy: cKDTree(xy).query(xy, 6), 3)
        print_row("jostle", ours, ours, "")
        print_row("SciPy", theirs, ours, "")
        if not np.allclose(found["distance"].reshape(-1, 5), distances[:, 1:], rtol=1e-12, atol=0):
            sys.exit("FAILED: they found different distances")


def horde_start(bodies, side):
    """Places on a jittered lattice in shuffled order, and the centres of their tiles of about 1,000."""
    random = np.random.default_rng(1)
    across = math.ceil(math.sqrt(bodies))
    spacing = side / across
    sites = np.column_stack(np.divmod(random.permutation(across * across)[:bodies], across))
    places = (sites + 0.5) * spacing + random.uniform(-1, 1, (bodies, 2)) * max(0, spacing / 2 - RADIUS)
    tile = side / max(1, round(math.sqrt(bodies / 1000)))
    return places, (np.floor(places / tile) + 0.5) * tile


def lengths(vectors):
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, np.newaxis].clip(min=1e-12)


def desired(goals, positions):
    ways = goals - positions
    return ways * (SPEED / lengths(ways))


def jostle_horde(places, goals, side):
    """Yields the positions before each step, as does the next."""
    world = jostle.World(bounds=(side, side), threads=1)
    world.set_rule(0, 0, report=False)
    world.set_rule(0, jostle.TERRAIN_LAYER, report=False)
    ids = world.add_many(places, radius=RADIUS)
    while True:
        yield (positions := world.positions(ids))
        world.steer(ids, desired(goals, positions), ACCELERATION, DT)
        world.step(DT)


def pymunk_horde(places, goals, side):
    """With pymunk's fastest means: a spatial hash, and the batch interface."""
    space = pymunk.Space()
    space.use_spatial_hash(2, 4 * len(places))
    space.collision_slop = 0.005  # The default is meant for pixels.
    corners = [(-1, -1), (side + 1, -1), (side + 1, side + 1), (-1, side + 1)]
    space.add(*(pymunk.Segment(space.static_body, corners[i - 1], corners[i], 1) for i in range(4)))
    for place in places.tolist():
        body = pymunk.Body(1, math.inf)
        body.position = place
        space.add(body, pymunk.Circle(body, RADIUS))
    fields = pymunk.batch.BodyFields
    state, update = pymunk.batch.Buffer(), pymunk.batch.Buffer()
    while True:
        state.clear()
        pymunk.batch.get_space_bodies(space, fields.POSITION | fields.VELOCITY, state)
        motion = np.frombuffer(state.float_buf()).reshape(-1, 4)[:-1]  # The walls' body comes last.
        yield motion[:, :2]
        change = desired(goals, motion[:, :2]) - motion[:, 2:]
        velocities = motion[:, 2:] + change * np.minimum(1, ACCELERATION * DT / lengths(change))
        update.set_float_buf(np.append(velocities, (0.0, 0.0)).tobytes())
        pymunk.batch.set_space_bodies(space, fields.VELOCITY, update)
        space.step(DT)


def horde(options):
    bodies = options.bodies or 100_000
    print(f"horde: {bodies} bodies, mean of {options.steps} steered steps after {options.warm_up}")
    side = side_of_square(bodies, 0.5)
    places, goals = horde_start(bodies, side)
    ours = None
    for name, engine in ("jostle", jostle_horde), ("pymunk", pymunk_horde):
        loop = engine(places, goals, side)
        for _ in range(options.warm_up + 1):
            next(loop)
        start = time.perf_counter()
        for _ in range(options.steps):
            positions = next(loop)
        seconds = (time.perf_counter() - start) / options.steps
        ours = ours or seconds
        gaps = np.diff(positions[cKDTree(positions).query_pairs(2 * RADIUS, output_type="ndarray")], axis=1)
        overlap = np.percentile(1 - lengths(gaps[:, 0]) / (2 * RADIUS), 99) if len(gaps) else 0
        distance = lengths(goals - positions).mean()
        print_row(name, seconds, ours, f"overlap p99 {overlap:.1%}, {distance:.2f} from the goal on average")


if __name__ == "__main__":
    workloads = {"scatter": scatter, "nearest": nearest, "horde": horde}
    parser = argparse.ArgumentParser(prog="./dev bench python", description=__doc__)
    parser.add_argument("workload", nargs="?", choices=workloads, help="default: all")
    parser.add_argument("--bodies", type=int, help="default: 1000000, but 100000 for horde")
    parser.add_argument(
        "--table", help="a CSV with longitude and latitude columns, as one more input of nearest"
    )
    parser.add_argument("--warm-up", type=int, default=240, help="steps before the timing (default: 240)")
    parser.add_argument("--steps", type=int, default=60, help="timed steps (default: 60)")
    options = parser.parse_args()
    if options.steps < 1:
        parser.error("--steps must be at least 1")
    for name in [options.workload] if options.workload else workloads:
        workloads[name](options)
