#pragma once

#include "outbreak/model.hpp"

#include <cstddef>
#include <span>

namespace jostle::outbreak {

/// What a walker's speeds are multiplied by while they are on `side`. It is exactly 1 if speeds do not vary.
[[nodiscard]] double pace_of(const Model& model, std::size_t walker, const Traits& side);

/// Has the navigator lead these walkers to `goal`, each at their own walking speed.
void send_walking(Model& model, std::span<const std::size_t> walkers, const Goal& goal, const Traits& side);

}  // namespace jostle::outbreak
