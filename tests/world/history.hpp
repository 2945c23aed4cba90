#pragma once

#include "world/fixtures.hpp"

#include <bit>
#include <cstdint>
#include <utility>

namespace jostle {

/// A digest of every field of every event, in order, and of the final state.
class History {
 public:
  void step(World& world) {
    world.step(kDt);
    for (const CollisionEvent& e : world.events()) {
      for (const double value :
           {e.normal.x, e.normal.y, e.point.x, e.point.y, e.depth, e.time, e.approach_speed, e.impulse}) {
        add(std::bit_cast<std::uint64_t>(value + 0.0));
      }
      add(e.src.bits());
      add(e.dst.bits() * 16 + static_cast<std::uint64_t>(e.phase) * 4 + static_cast<std::uint64_t>(e.side));
    }
  }
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> result(const World& world) const {
    return {world.hash(), events_};
  }

 private:
  void add(std::uint64_t bits) { events_ = jostle::detail::mix_bits(events_ + bits); }
  std::uint64_t events_ = 0;
};

/// Every feature at once, in three chunks.
inline void add_carnival(World& world) {
  Random random(11);
  TileGridDef grid{20, 20, {}, {4, 4}};
  for (int i = 0; i < 400; ++i) grid.solid.push_back(random.below(12) == 0 ? 1 : 0);
  world.add_tiles(grid);
  world.add_outline({.points = {{10, 70}, {30, 60}, {50, 72}}, .closed = false, .material = {0.5, 0.5}});
  world.set_rule(1, 1, kIgnored);
  world.set_rule(0, 1, kSensor);
  world.set_rule(2, 2, {.stay = false});
  for (int i = 0; i < 4500; ++i) {
    const bool bullet = i % 40 == 0;
    world.add(
        {.type = i % 300 == 1 ? PhysicsType::kKinematic : PhysicsType::kDynamic,
         .shape = i % 4 == 1 ? random_shape(random, i % 500 == 1 ? 5 : 0.5) : Circle{bullet ? 0.05 : 0.4},
         .position = random.point_in({{0, 0}, {80, 80}}),
         .angle = random.uniform(0, 6),
         .velocity = random.direction() * (bullet ? 150 : 4),
         .mass = 1.0 + i % 3,
         .material = {i % 10 == 0 ? 0.8 : 0, i % 2 * 0.3},
         .layer = bullet ? 1 : i % 2 * 2,
         .push_priority = i % 97 / 96,
         .bullet = bullet});
  }
}

}  // namespace jostle
