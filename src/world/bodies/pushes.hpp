#pragma once

#include <jostle/core/vec2.hpp>

#include <cstdint>
#include <map>

namespace jostle::detail {

using VectorsByHandle = std::map<std::uint32_t, Vec2>;

/// A character's move puts it, and all that it pushes, in a new place at once, and gives none of them a
/// velocity. This tells the step what motion that stands for.
struct Pushes {
  VectorsByHandle shifts;  ///< How far moves have taken each body since the last step.
  /// The velocity at which friction is taking each load along on a pushed body. It is kept apart from the
  /// load's own velocity, or a load would drag its crate on when the pushing stops.
  VectorsByHandle slides;

  void forget(std::uint32_t handle) {
    shifts.erase(handle);
    slides.erase(handle);
  }
};

}  // namespace jostle::detail
