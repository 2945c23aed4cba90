#pragma once

#include "world/world_state.hpp"

namespace jostle::detail {

/// For as long as it lives, each character has the velocity that the step is expected to give it: its own and
/// its floor's, as far as walls allow. Other bodies respond to that.
class Riders {
 public:
  explicit Riders(WorldState& world);
  Riders(const Riders&) = delete;
  Riders& operator=(const Riders&) = delete;
  ~Riders();

  [[nodiscard]] std::span<const Rider> all() const { return world_.step.riders; }

 private:
  WorldState& world_;
};

/// Moves the characters as their floors and pushers really went, and notes what they met since the last step.
void carry_characters(WorldState& world, const Riders& riders);

}  // namespace jostle::detail
