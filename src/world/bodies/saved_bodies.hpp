#pragma once

#include "core/shared_pages.hpp"
#include "world/bodies/body_store.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace jostle::detail {

/// The part of a saved `BodyStore` that seldom changes. Each save shares what it can with the one before.
struct SharedBodies {
  struct DetailsPage {
    std::vector<std::uint64_t> revisions;
    std::vector<BodyDetails> details;
  };

  SharedPages<Motion> fixed_motions;
  SharedPages<BodyTraits> fixed_traits;
  SharedPages<Motion> asleep_motions;
  SharedPages<BodyTraits> asleep_traits;
  SharedPages<RigidState> rigid_states;
  SharedPages<BodyStore::Location> locations;
  SharedPages<BodyRecord> records;
  std::vector<std::shared_ptr<const DetailsPage>> details;
  std::size_t details_count = 0;
};

/// A `BodyStore` as it was.
///
/// Details own memory, so copying them all back would cost an allocation for each static shape. A rollback
/// instead takes over those of the store that it replaces, and copies only the ones that differ.
class SavedBodies {
 public:
  /// The details that differ, by their index.
  using Patch = std::vector<std::pair<std::uint32_t, BodyDetails>>;

  SavedBodies(const BodyStore& store, const SharedBodies& earlier);

  [[nodiscard]] const std::shared_ptr<const SharedBodies>& shared() const { return shared_; }

  /// Fills a new store with all but the details, and prepares to take those from `donor`, which only gains
  /// room.
  [[nodiscard]] Patch prepare_rollback(BodyStore& store, BodyStore& donor) const;
  /// It allocates nothing.
  void finish_rollback(BodyStore& store, BodyStore& donor, Patch patch) const;

 private:
  std::shared_ptr<const SharedBodies> shared_;
  BodyArray moving_;
  Buffer<std::uint32_t> free_handles_;
  Buffer<std::uint32_t> free_details_;
  Buffer<BodyId> forced_;
  JointGraph joints_;
  bool has_placed_bodies_;
  std::uint32_t held_slots_;
  std::size_t body_count_;
};

}  // namespace jostle::detail
