#pragma once

#include <jostle/core/aabb.hpp>

#include "core/shared_pages.hpp"

#include <array>

namespace jostle::detail {

/// Where static geometry has lately come or gone, for those that keep something derived from it. It is no
/// part of a world's state: it may name places that have not changed, and a rollback adds to it.
class TerrainJournal {
 public:
  /// How far a reader has got.
  struct Bookmark {
    std::uint64_t journal = 0;
    std::uint64_t count = 0;

    friend bool operator==(const Bookmark&, const Bookmark&) = default;
  };

  void note(const Aabb& box) { boxes_[end_.count++ % kLength] = box; }
  /// Makes every reader start afresh.
  void note_everywhere() { end_.journal = new_revision(); }

  [[nodiscard]] Bookmark end() const { return end_; }
  /// Visits the boxes since `from`. Returns false, and visits none, if it does not have them all.
  template <class Visit>
  [[nodiscard]] bool read(Bookmark from, const Visit& visit) const {
    if (from.journal != end_.journal || end_.count - from.count > kLength) return false;
    for (std::uint64_t at = from.count; at < end_.count; ++at) visit(boxes_[at % kLength]);
    return true;
  }

 private:
  static constexpr std::size_t kLength = 256;

  Bookmark end_{new_revision()};
  std::array<Aabb, kLength> boxes_{};
};

}  // namespace jostle::detail
