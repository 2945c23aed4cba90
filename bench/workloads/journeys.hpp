#pragma once

#include <jostle/steering/navigator.hpp>

#include <span>
#include <vector>

// Scenes in which bodies find their way. The tests, the benchmark and the demo share them. Bodies have radius
// 0.5 and speed 3, unless a scene says otherwise.

namespace jostle::workloads {

/// A world without gravity or reports, and its navigator.
struct Journey {
  explicit Journey(const NavigatorConfig& navigation = {}, const WorldConfig& config = {});
  Journey(const Journey&) = delete;
  Journey& operator=(const Journey&) = delete;
  ~Journey() = default;

  void add_wall(const Aabb& box);
  /// Adds a lattice of `columns` by `rows` circles from `corner`, and returns them.
  std::vector<BodyId> add_block(Vec2 corner, int columns, int rows, double pitch, double radius = 0.5);
  void step();
  /// Steps until all have arrived, and returns the time. It is infinite if they have not by `most_time`.
  double run_to_arrival(double most_time);
  [[nodiscard]] std::size_t arrived() const;

  World world;
  Navigator navigator;
  std::vector<BodyId> bodies;
  double dt = 1.0 / 60;
  double time = 0;
};

/// Two bodies 20 apart change places.
void swap(Journey& journey);
/// `count` against `count` in a corridor from x = 0 to 60, which is 12 wide. The first half heads for +x.
void corridor(Journey& journey, int count = 200, double shift = 0);
/// `count` from each side meet in a passage from x = 0 to 20.
void single_file(Journey& journey, double width = 1.3, int count = 1);
/// Bodies of radius 1.5 on a circle go to the opposite points at speed 2.
void ring(Journey& journey, int count = 250, double radius = 200);
/// 200 small bodies, and last 5 of radius 2, face a wall with a near gap 3 wide and a far one 8 wide.
void sizes(Journey& journey);
/// A block is sent to the origin.
void gather(Journey& journey, int side, double pitch = 1.5);
/// A block crosses open ground to x = 400, and rounds a corner there.
void march(Journey& journey, int side = 100, double pitch = 1.3);

/// People a second through a door, over the middle of a crowd of 150. It is 0 if they clog.
[[nodiscard]] double door_flow(const NavigatorConfig& config, double width, double length, double dt,
                               std::uint64_t seed);
/// The mean speed of people in a corridor without end, at a density per square metre.
[[nodiscard]] double corridor_speed(const NavigatorConfig& config, double density, double width, double dt);

}  // namespace jostle::workloads
