#pragma once

#include <jostle/core/vec2.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace jostle::detail {

/// Two segments of a polyline that cross, if any do, each by the index of its first point, the lower first.
/// Segments that only touch or lie along each other do not cross, nor do those whose crossing is so slight
/// that plain floating-point arithmetic misses it. Consecutive points must differ.
[[nodiscard]] std::optional<std::pair<std::uint32_t, std::uint32_t>> find_crossing(
    std::span<const Vec2> points);

}  // namespace jostle::detail
