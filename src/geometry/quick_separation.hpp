#pragma once

#include "geometry/hull_pair.hpp"

#include <optional>

namespace jostle::detail {

/// The `separation` of hulls whose cores are clearly apart, though their skins may overlap. It does not build
/// their `Difference`, so it takes a fraction of the time. It agrees with `separation` to within rounding.
/// There is none if the cores touch or nearly do, or for a capsule and a polygon.
[[nodiscard]] std::optional<Separation> quick_separation(const Hull& a, const Hull& b, Vec2 offset);

}  // namespace jostle::detail
