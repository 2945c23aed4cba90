#pragma once

#include "spatial/nearest_tree.hpp"
#include "world/bodies/body_store.hpp"

#include <memory>
#include <mutex>

namespace jostle::detail {

/// Trees of the bodies on some layers, for the queries that a grid serves badly: those from far outside the
/// crowd, and those for a rare layer.
///
/// A tree lasts only until one of its layers changes. So it is built only once such queries have cost about
/// as much as building it does, and they then take at most about twice as long as they must. No result
/// depends on whether there is one. Any number of threads may call the const members while none writes to the
/// world.
class NearestTrees {
 public:
  /// Call when a body on one of these layers has come or moved. Its going needs no call.
  void note_change(LayerBits layers) { changed_layers_ |= layers; }

  /// Null if there is none. The labels are handles, of which some may have gone or left those layers since.
  /// `statics_revision` changes whenever a static body does.
  [[nodiscard]] std::shared_ptr<const NearestTree> find(LayerBits layers,
                                                        std::uint64_t statics_revision) const;
  /// Call after a query that had to look at about this many bodies.
  void note_work(const BodyStore& bodies, LayerBits layers, double work) const;

 private:
  struct Entry {
    LayerBits layers = 0;
    double work = 0;
    std::shared_ptr<const NearestTree> tree{};
  };

  mutable std::mutex mutex_;
  mutable LayerBits changed_layers_ = 0;
  mutable std::uint64_t statics_revision_ = 0;
  mutable std::array<Entry, 8> entries_;
};

}  // namespace jostle::detail
