#pragma once

#include "world/broad_phase/swept_bounds.hpp"

namespace jostle::detail {

/// Computes the swept bounds of the bodies in `slots` with SIMD, and takes their census. It appends to
/// `others` the slots whose bounds need the scalar way: bodies that are fast or have forces of their own.
Census compute_plain_bounds(const BodyArray& bodies, Range slots, const StepContext& context, Vec2* centers,
                            double* radii, Buffer<std::uint32_t>& others);

}  // namespace jostle::detail
