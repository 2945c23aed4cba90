#pragma once

#include "spatial/box_lists.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace jostle::detail {

/// About how far it is from one of the items, of which there must be some, to the nearest that is somewhere
/// else. Outliers do not sway it. Nothing if they are all in one place.
[[nodiscard]] std::optional<double> typical_spacing(const BoxLists& entries,
                                                    std::span<const std::uint32_t> items);

}  // namespace jostle::detail
