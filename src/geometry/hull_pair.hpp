#pragma once

#include <jostle/core/vec2.hpp>
#include <jostle/geometry/collide.hpp>

#include "geometry/hull.hpp"

#include <optional>

// Tests between two hulls. They check no input and allocate nothing. Hull `a` is at the origin and `b` at
// `offset`, so that precision does not depend on where the pair is.

namespace jostle::detail {

struct Separation {
  Vec2 normal;     ///< Unit vector from `a` to `b`.
  double gap = 0;  ///< Negative for an overlap.
};

/// The gap, or the shortest way out of an overlap. Coincident circles get the normal (0, 1). Where two
/// normals tie, as for boxes corner to corner, the one nearer the y axis wins.
[[nodiscard]] Separation separation(const Hull& a, const Hull& b, Vec2 offset);

/// The middle of the place where the hulls face each other across `separation`, halfway between the surfaces.
[[nodiscard]] Vec2 contact_point(const Hull& a, const Hull& b, Vec2 offset, const Separation& separation);

/// The plane that matters to a pair in motion. The gap along `normal` at fraction t of the motion is
/// `gap - t * dot(normal, displacement)`, and it falls below 0 only if the hulls really overlap on the way.
struct Approach {
  Vec2 normal;       ///< Unit vector from `a` to `b`, at fraction `t`.
  double gap = 0;    ///< Along `normal`, before the motion. Negative only if they start overlapping.
  double t = 0;      ///< When they meet; failing that, when they are first nearest. From 0 to 1.
  bool hit = false;  ///< They start overlapping, or meet with `dot(normal, displacement) > 0`.
};

/// How `a`, moving by `displacement`, approaches `b`. A pair that starts overlapping gets its `separation`.
[[nodiscard]] Approach approach(const Hull& a, const Hull& b, Vec2 offset, Vec2 displacement);

/// Where a ray first meets a hull at the origin. A start within `noise` of the surface is on it, and hits at
/// once if the ray leads in or runs along it.
[[nodiscard]] std::optional<Hit> raycast(Vec2 from, Vec2 displacement, const Hull& target, double noise);

}  // namespace jostle::detail
