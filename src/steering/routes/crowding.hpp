#pragma once

#include "steering/map/block.hpp"

#include <algorithm>
#include <bitset>
#include <vector>

namespace jostle::detail {

/// Where bodies were jammed when they were last counted.
struct Crowding {
  struct Patch {
    BlockPlace place;
    double jam = 0;  ///< From 0 to 1.
  };

  double cell = 1;             ///< A patch is `kBlockSide` times as wide.
  std::vector<Patch> patches;  ///< In order of place. Those without a jam are left out.

  std::bitset<1U << 16U> may_be_jammed{};  ///< By a digest of the place. It saves most searches of `patches`.

  [[nodiscard]] std::size_t digest_of(BlockPlace place) const {
    constexpr std::uint64_t kRowStride = 251;
    return (static_cast<std::uint64_t>(place.row) * kRowStride + static_cast<std::uint64_t>(place.column)) %
           may_be_jammed.size();
  }
  /// Call once the patches are there.
  void index() {
    for (const Patch& patch : patches) may_be_jammed.set(digest_of(patch.place));
  }
  [[nodiscard]] double jam_at(BlockPlace place) const {
    if (!may_be_jammed[digest_of(place)]) return 0;
    const auto found = std::ranges::lower_bound(patches, place, {}, &Patch::place);
    return found != patches.end() && found->place == place ? found->jam : 0;
  }
  [[nodiscard]] double jam_at(Vec2 point) const { return jam_at(BlockPlace::of(point / cell)); }
};

}  // namespace jostle::detail
