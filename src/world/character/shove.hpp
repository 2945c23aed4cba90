#pragma once

#include "world/character/surroundings.hpp"

#include <vector>

namespace jostle::detail {

/// Works out how far dynamic bodies give way to a character, each pushing the next.
class Shover {
 public:
  Shover(const WorldState& world, std::uint32_t character, double most_mass)
      : world_(world), row_{character}, most_mass_(most_mass) {}

  /// Pushes a body, which slides along what it cannot push in turn. Returns how far it went.
  Vec2 shove(std::uint32_t handle, Vec2 displacement);
  [[nodiscard]] const std::vector<Placing>& shoved() const { return shoved_; }

 private:
  [[nodiscard]] bool can_shove(std::uint32_t handle) const;
  Vec2 slide(Surroundings& around, Vec2 position, Vec2 displacement);

  const WorldState& world_;
  std::vector<std::uint32_t> row_;  // The character, and the bodies that are being pushed right now.
  double most_mass_;
  int shoves_left_ = 128;  // In a crowd the pushes branch without end.
  std::vector<Placing> shoved_;
};

}  // namespace jostle::detail
