#pragma once

#include <jostle/core/random.hpp>
#include <jostle/world/world.hpp>

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <type_traits>

namespace jostle {

/// Folds values into 64 bits, so that a change to any of them, or to their order, changes the result.
class Digest {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  template <class Integer>
  requires std::is_integral_v<Integer> || std::is_enum_v<Integer>
  void add_one(Integer number) { value_ = Random(value_, static_cast<std::uint64_t>(number)).next(); }
  /// Adding 0 turns -0 into 0. The two are equal, and the sign of a zero is not promised.
  void add_one(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); }
  void add_one(Vec2 v) { add(v.x, v.y); }
  void add_one(BodyId id) { add(id.bits()); }
  void add_one(const std::optional<Cell>& cell) {
    add(cell.has_value());
    if (cell) add(cell->column, cell->row);
  }
  void add_one(const CollisionEvent& e) {
    add(e.src, e.dst, e.src_tag, e.dst_tag, e.normal, e.point, e.depth, e.time, e.approach_speed, e.impulse,
        e.cell, e.src_layer, e.dst_layer, e.side, e.phase, e.src_crushed, e.dst_crushed);
  }
  void add_one(const MoveHit& hit) {
    add(hit.body, hit.tag, hit.layer, hit.cell, hit.normal, hit.side, hit.point, hit.t, hit.response);
  }
  void add_one(const Footing& footing) {
    add(footing.on_floor, footing.on_wall, footing.on_ceiling, footing.crushed, footing.floor,
        footing.floor_normal, footing.floor_velocity, footing.wall_normal);
  }
  void add_one(const MoveResult& move) {
    add(static_cast<const Footing&>(move), move.position, move.onward, move.hits);
  }
  template <std::ranges::sized_range Range>
  void add_one(const Range& range) {
    add(std::ranges::size(range));
    for (const auto& item : range) add(item);
  }

  std::uint64_t value_ = 0;
};

/// The digests of one run. They are kept apart so that a failure says what changed.
struct Pin {
  std::uint64_t states = 0;    ///< `World::hash()` after each step.
  std::uint64_t events = 0;    ///< Every field of every event of each step, in order.
  std::uint64_t answers = 0;   ///< What the run was told along the way: moves, footings and calls of hooks.
  std::uint64_t snapshot = 0;  ///< The bytes of the snapshot at the end.
};

/// Makes the `Pin` of a run.
class PinRecorder {
 public:
  void record_step(const World& world) {
    states_.add(world.hash());
    events_.add(world.events());
  }
  template <class... Values>
  void record_answer(const Values&... values) {
    answers_.add(values...);
  }
  [[nodiscard]] Pin finish(const World& world) const {
    Digest snapshot;
    snapshot.add(world.snapshot());
    return {states_.value(), events_.value(), answers_.value(), snapshot.value()};
  }

 private:
  Digest states_;
  Digest events_;
  Digest answers_;
};

/// For `EXPECT_TRUE(matches(actual, pinned))`. A failure names the parts that differ, and prints the new pin.
inline testing::AssertionResult matches(const Pin& actual, const Pin& pinned) {
  std::string parts;
  if (actual.states != pinned.states) parts += " states";
  if (actual.events != pinned.events) parts += " events";
  if (actual.answers != pinned.answers) parts += " answers";
  if (actual.snapshot != pinned.snapshot) parts += " snapshot";
  if (parts.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "these differ:" << parts << ". The pin is now {" << actual.states
                                     << "U, " << actual.events << "U, " << actual.answers << "U, "
                                     << actual.snapshot << "U}";
}

}  // namespace jostle
