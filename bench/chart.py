"""Draws the time of `scatter` and `horde` against their size, for Jostle and its fastest peer."""

import argparse
import subprocess
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

# Peers stop at a tenth of Jostle's largest size, where they take about as long.
PANELS = {
    "scatter": ("cgal", "CGAL", "one search", [10**3, 10**4, 10**5, 10**6, 10**7]),
    "horde": ("box2d3", "Box2D 3", "one step", [10**2, 10**3, 10**4, 10**5, 10**6]),
}


def mean_milliseconds(program: Path, workload: str, bodies: int) -> float:
    command = [str(program), workload, "--bodies", str(bodies)]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    time = next(float(line.split()[2]) for line in output.splitlines() if line.startswith("figure mean "))
    print(f"{program.name} {workload} {bodies}: {time:.4g} ms", flush=True)
    return time


def draw_panel(axes: Axes, programs: Path, workload: str) -> None:
    peer, peer_name, unit, sizes = PANELS[workload]
    for engine, name, own_sizes, color in (
        (peer, peer_name, sizes[:-1], "#777777"),
        ("jostle", "Jostle", sizes, "#1a7f37"),
    ):
        program = programs / f"bench_{engine}"
        if program.exists():
            times = [mean_milliseconds(program, workload, size) for size in own_sizes]
            axes.loglog(own_sizes, times, "o-", label=name, color=color)
    axes.set(title=workload, xlabel="bodies", ylabel=f"ms for {unit}, one thread")
    axes.grid(alpha=0.3)
    axes.legend(frameon=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of the engines' programs")
    parser.add_argument("picture", type=Path)
    arguments = parser.parse_args()
    figure, panels = plt.subplots(1, len(PANELS), figsize=(9, 3.6), layout="constrained")
    for axes, workload in zip(panels, PANELS, strict=True):
        draw_panel(axes, arguments.programs, workload)
    figure.savefig(arguments.picture, dpi=100)


if __name__ == "__main__":
    main()
