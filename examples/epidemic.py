"""An epidemic among 10,000 people who bump into each other. Usage: python epidemic.py [PICTURE]"""

import sys

import matplotlib.pyplot as plt
import numpy as np

import jostle

PEOPLE, SIDE, DT, DAYS = 10_000, 280, 0.1, 140
TRANSMISSION, RECOVERY = 0.3, 0.1  # The chance at each meeting, and the rate per day.
SUSCEPTIBLE, INFECTED, RECOVERED = range(3)

random = np.random.default_rng(1)
world = jostle.World(bounds=(SIDE, SIDE), edges_x="wrap", edges_y="wrap")
places, velocities = random.uniform(0, SIDE, (PEOPLE, 2)), random.normal(0, 2, (PEOPLE, 2))
world.add_many(places, radius=0.5, velocity=velocities, restitution=1, tag=np.arange(PEOPLE))
state = np.where(np.arange(PEOPLE) < 20, INFECTED, SUSCEPTIBLE)

counts = []
for _ in range(round(DAYS / DT)):
    world.step(DT)
    events = world.events()
    met = events[(events["phase"] == "begin") & (random.random(len(events)) < TRANSMISSION)]
    a, b = met["src_tag"], met["dst_tag"]
    exposed = np.r_[b[state[a] == INFECTED], a[state[b] == INFECTED]]
    state[(state == INFECTED) & (random.random(PEOPLE) < RECOVERY * DT)] = RECOVERED
    state[exposed[state[exposed] == SUSCEPTIBLE]] = INFECTED
    counts.append(np.bincount(state, minlength=3))

print(f"{np.mean(state != SUSCEPTIBLE):.0%} were infected")
plt.plot(DT * np.arange(1, len(counts) + 1), counts, label=["susceptible", "infected", "recovered"])
plt.gca().set(xlabel="day", ylabel="people")
plt.legend()
plt.savefig(sys.argv[1] if len(sys.argv) > 1 else "epidemic.png")
