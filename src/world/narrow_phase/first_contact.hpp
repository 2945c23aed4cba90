#pragma once

#include "world/bodies/swept_bodies.hpp"
#include "world/narrow_phase/contact_point.hpp"

#include <optional>

namespace jostle::detail {

/// The first contact of two moving bodies in this step, if they overlapped, met, or stayed within the
/// tolerance. If they `pressed` on each other there is always one. Call it once the bodies have moved.
///
/// The step is cut at every bend in either body's path. Within each stretch both go straight, so one sweep
/// tests it exactly.
[[nodiscard]] std::optional<ContactPoint> first_contact(const SweptBodies& bodies, std::uint32_t a,
                                                        std::uint32_t b, bool pressed);

}  // namespace jostle::detail
