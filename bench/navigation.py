"""Sets Jostle's navigation beside RVO2, JuPedSim and what was measured on people, on one thread."""

import argparse
import math
import os
import time
from collections.abc import Callable
from functools import partial

os.environ["OMP_NUM_THREADS"] = "1"  # RVO2 reads this when it is loaded.

import jupedsim
import numpy as np
import pyrvo
import shapely

import jostle

RADIUS, SPEED = 0.2, 1.34  # Of a person, in metres and seconds.
JUPEDSIM_RADIUS = 0.15  # With this its door flows are nearest to the laboratory's.
JUPEDSIM_DT = 0.01  # Its default.
# People a second through a door of each width: the middle of Kretz (2006), Seyfried (2009) and Liddle (2009).
MEASURED_FLOWS = {0.8: 1.36, 1.0: 1.875, 1.2: 2.255, 2.0: 3.55, 2.5: 5.12}
MOST_TIME = 400
LEFT_OUT = 20  # The first and the last so many through a door do not count towards its flow.

Step = Callable[[], object]


def quiet_world(**settings: object) -> jostle.World:
    world = jostle.World(threads=1, **settings)
    for layer in 0, jostle.TERRAIN_LAYER:
        world.set_rule(0, layer, report=False)
    return world


def lattice(columns: int, rows: int, pitch: float, jitter: float, seed: int) -> np.ndarray:
    places = np.mgrid[:columns, :rows].reshape(2, -1).T * pitch
    return places + np.random.default_rng(seed).uniform(-jitter, jitter, places.shape)


# Speed. Each of the next three returns a step and a way to read the positions.


def jostle_crowd(places: np.ndarray, goals: np.ndarray, dt: float) -> tuple[Step, Step]:
    world = quiet_world()
    ids = world.add_many(places, radius=RADIUS)
    navigator = jostle.Navigator(world)
    for goal in np.unique(goals, axis=0):
        navigator.send(ids[(goals == goal).all(axis=1)], goal, SPEED)
    return lambda: (navigator.steer(dt), world.step(dt)), lambda: world.positions(ids)


def rvo2_crowd(places: np.ndarray, goals: np.ndarray, dt: float) -> tuple[Step, Step]:
    """The settings are those of RVO2's Circle example, scaled to a person. Its wishes are set only once."""
    simulator = pyrvo.RVOSimulator()
    simulator.set_time_step(dt)
    simulator.set_agent_defaults(10 * RADIUS, 10, 2, 2, RADIUS, SPEED)
    for place, way in zip(places, goals - places, strict=True):
        agent = simulator.add_agent(tuple(place))
        simulator.set_agent_pref_velocity(agent, tuple(way * SPEED / np.linalg.norm(way)))

    def positions() -> np.ndarray:
        return np.array([(at.x, at.y) for at in map(simulator.get_agent_position, range(len(places)))])

    return simulator.do_step, positions


def jupedsim_simulation(
    ground: shapely.Polygon, places: np.ndarray, goals: np.ndarray, dt: float, radius: float
) -> jupedsim.Simulation:
    simulation = jupedsim.Simulation(model=jupedsim.CollisionFreeSpeedModel(), geometry=ground, dt=dt)
    stages = {
        tuple(goal): simulation.add_waypoint_stage(tuple(goal), 0.5) for goal in np.unique(goals, axis=0)
    }
    journeys = {
        stage: simulation.add_journey(jupedsim.JourneyDescription([stage])) for stage in stages.values()
    }
    for place, goal in zip(places, goals, strict=True):
        stage = stages[tuple(goal)]
        simulation.add_agent(
            jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=tuple(place),
                journey_id=journeys[stage],
                stage_id=stage,
                radius=radius,
                desired_speed=SPEED,
            )
        )
    return simulation


def jupedsim_crowd(places: np.ndarray, goals: np.ndarray, dt: float) -> tuple[Step, Step]:
    ground = shapely.MultiPoint([*places, *goals]).envelope.buffer(10, join_style="mitre")
    simulation = jupedsim_simulation(ground, places, goals, dt, RADIUS)
    return simulation.iterate, lambda: np.array([agent.position for agent in simulation.agents()])


def speed(options: argparse.Namespace) -> None:
    side, dt, steps = round(math.sqrt(options.bodies)), 1 / 60, 120
    places = lattice(side, side, 1.0, 0.25, 1)
    east, north = (3 * side, side / 2), (side / 2, 3 * side)
    halves = np.random.default_rng(2).random((len(places), 1)) < 0.5
    for name, goals in (
        ("march", np.tile(east, (len(places), 1))),
        ("crossing", np.where(halves, east, north)),
    ):
        print(f"{name}: {len(places)} people, one a square metre, mean of {steps} steps after as many")
        ours = None
        for engine, make in ("jostle", jostle_crowd), ("RVO2", rvo2_crowd), ("JuPedSim", jupedsim_crowd):
            step, positions = make(places, goals, dt)
            for _ in range(steps):
                step()
            before, start = positions(), time.perf_counter()
            for _ in range(steps):
                step()
            each = (time.perf_counter() - start) / steps / len(places)
            ours = ours or each
            gains = np.linalg.norm(goals - before, axis=1) - np.linalg.norm(goals - positions(), axis=1)
            share = gains.mean() / (SPEED * dt * steps)
            print(
                f"  {engine:<9}{each * 1e9:7.0f} ns each {each / ours:6.1f}x  {share:.0%} of free speed",
                flush=True,
            )


# Doors. A wall from x = 0 to `length` has a gap in it.


def door_walls(width: float, length: float) -> list[tuple[float, float, float, float]]:
    return [(0, -50, length, -width / 2), (0, width / 2, length, 50)]


def flow_of(times: list[float], people: int) -> float:
    """It is 0 if the door has clogged."""
    steady = times[LEFT_OUT:-LEFT_OUT]
    return (len(steady) - 1) / (steady[-1] - steady[0]) if len(times) == people else 0


def jostle_flow(dt: float, places: np.ndarray, width: float, length: float) -> float:
    world = quiet_world()
    for left, top, right, bottom in door_walls(width, length):
        world.add(
            type="static",
            shape=jostle.Box(right - left, bottom - top),
            position=(length / 2, (top + bottom) / 2),
        )
    ids = world.add_many(places, radius=RADIUS)
    navigator = jostle.Navigator(world, jostle.NavigatorConfig.pedestrians())
    navigator.send(ids, (length + 20, 0), SPEED)
    times: list[float] = []
    for step in range(round(MOST_TIME / dt)):
        navigator.steer(dt)
        world.step(dt)
        through = world.positions(ids)[:, 0] > length + 1
        times += [step * dt] * world.remove_many(ids[through])
        if len(ids := ids[~through]) == 0:
            break
    return flow_of(times, len(places))


def jupedsim_flow(places: np.ndarray, width: float, length: float) -> float:
    walls = shapely.union_all([shapely.box(*wall) for wall in door_walls(width, length)])
    goals = np.tile((length + 20, 0), (len(places), 1))
    simulation = jupedsim_simulation(
        shapely.box(-30, -30, 30, 30) - walls, places, goals, JUPEDSIM_DT, JUPEDSIM_RADIUS
    )
    times: list[float] = []
    while len(times) < len(places) and simulation.elapsed_time() < MOST_TIME:
        simulation.iterate(5)
        for agent in list(simulation.agents_in_polygon(shapely.box(length + 1, -30, 30, 30))):
            simulation.mark_agent_for_removal(agent)
            times.append(simulation.elapsed_time())
    return flow_of(times, len(places))


def doors(options: argparse.Namespace) -> None:
    engines = {f"jostle, dt 1/{rate}": partial(jostle_flow, 1 / rate) for rate in (60, 20, 10)}
    engines["JuPedSim"] = jupedsim_flow
    print(
        f"doors: people a second, least to most of {options.seeds} seeds and passages 0.4, 1.5 and 3 m long"
    )
    print(f"  width  measured{''.join(f'{name:>18}' for name in engines)}")
    starts = [lattice(15, 10, 0.6, 0.09, seed) + np.array([-10.5, -2.7]) for seed in range(options.seeds)]
    for width in 0.8, 0.9, 1.0, 1.1, 1.2, 1.4, 1.6, 1.8, 2.0, 2.25, 2.5:
        print(f"  {width:5}{np.interp(width, *zip(*MEASURED_FLOWS.items(), strict=True)):10.2f}", end="")
        for flow in engines.values():
            flows = [flow(places, width, length) for places in starts for length in (0.4, 1.5, 3)]
            print(f"{min(flows):10.2f} to {max(flows):.2f}", end="", flush=True)
        print()


# Corridors, which are 30 m by 3 m and without end.


def corridor_speed(config: jostle.NavigatorConfig, density: float) -> float:
    dt, steps = 0.05, 400
    world = quiet_world(bounds=(30, 3), edges_x="wrap")
    places = np.random.default_rng(1).uniform((0, RADIUS), (30, 3 - RADIUS), (round(90 * density), 2))
    ids = world.add_many(places, radius=RADIUS)
    navigator = jostle.Navigator(world, config)
    navigator.walk(ids, (SPEED, 0))
    speeds = []
    for _ in range(2 * steps):
        navigator.steer(dt)
        world.step(dt)
        speeds.append(world.velocities(ids)[:, 0].mean())
    return float(np.mean(speeds[steps:]))


def jupedsim_corridor_speed(density: float) -> float:
    """JuPedSim cannot wrap, so this is the middle of a long crowd, before the ends have thinned it."""
    rows = max(1, round(3 * math.sqrt(density)))
    pitch = np.array([rows / 3 / density, 3 / rows])
    places = (lattice(round(120 / pitch[0]), rows, 1, 0.1, 1) + 0.5) * pitch
    goals = np.tile((990, 1.5), (len(places), 1))
    simulation = jupedsim_simulation(shapely.box(0, 0, 1000, 3), places, goals, JUPEDSIM_DT, JUPEDSIM_RADIUS)
    along = []
    for _ in range(2):
        simulation.iterate(round(10 / JUPEDSIM_DT))
        along.append(np.array([agent.position[0] for agent in simulation.agents()]))
    return float((along[1] - along[0])[abs(places[:, 0] - 45) < 15].mean() / 10)


def corridors(_: argparse.Namespace) -> None:
    print("corridors: metres a second\n  density  Weidmann  weidmann()  pedestrians()  JuPedSim")
    for density in 0.5, 1, 1.5, 2, 3, 4, 5:
        curve = SPEED * (1 - math.exp(-1.913 * (1 / density - 1 / 5.4)))
        fitted = corridor_speed(jostle.NavigatorConfig.weidmann(), density)
        usual = corridor_speed(jostle.NavigatorConfig.pedestrians(), density)
        print(
            f"{density:9}{curve:10.2f}{fitted:12.2f}{usual:15.2f}{jupedsim_corridor_speed(density):10.2f}",
            flush=True,
        )


if __name__ == "__main__":
    parts = {"speed": speed, "doors": doors, "corridors": corridors}
    parser = argparse.ArgumentParser(prog="./dev bench navigation", description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="default: all")
    parser.add_argument("--bodies", type=int, default=20_000, help="for speed (default: 20000)")
    parser.add_argument("--seeds", type=int, default=2, help="for doors (default: 2)")
    arguments = parser.parse_args()
    if arguments.bodies < 1 or arguments.seeds < 1:
        parser.error("--bodies and --seeds must be at least 1")
    for part in [arguments.part] if arguments.part else parts:
        parts[part](arguments)
