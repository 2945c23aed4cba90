#pragma once

#include "world/character/surroundings.hpp"

#include <cmath>
#include <vector>

namespace jostle::detail {

struct ShoveRules {
  double most_mass = HUGE_VAL;
  bool keeps_to_ground = false;  ///< Bodies follow their floor downhill.
  bool moves_characters = false;
};

/// Works out how far dynamic bodies give way to a character, each pushing the next.
class Shover {
 public:
  Shover(const CharacterWorld& world, std::uint32_t character, ShoveRules rules)
      : world_(world), row_{character}, rules_(rules) {}

  /// Pushes a body, which slides along what it cannot push in turn. Returns how far it went.
  Vec2 shove(std::uint32_t handle, Vec2 displacement);
  [[nodiscard]] const std::vector<Placing>& shoved() const { return shoved_; }

 private:
  [[nodiscard]] bool can_shove(std::uint32_t handle) const;
  [[nodiscard]] bool is_left_to_the_step(std::uint32_t handle) const;
  [[nodiscard]] bool is_deep_in_a_crowd(std::uint32_t handle, Vec2 position, Vec2 displacement) const;
  Vec2 slide(Surroundings& around, Vec2 position, Vec2 displacement);
  /// What is left of a motion that goes `excess` too far along `normal`.
  [[nodiscard]] Vec2 turned_by(Vec2 normal, Vec2 motion, double excess) const;
  [[nodiscard]] Vec2 on_the_ground(Surroundings& around, Vec2 start, Vec2 end) const;

  const CharacterWorld& world_;
  std::vector<std::uint32_t> row_;  // The character, and the bodies that are being pushed right now.
  ShoveRules rules_;
  int shoves_ = 0;
  std::vector<Placing> shoved_;
};

}  // namespace jostle::detail
