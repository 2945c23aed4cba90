#include "world/bodies/saved_bodies.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// One changed body has this many details copied with it.
constexpr std::size_t kDetailsInPage = 64;

using DetailsPages = std::vector<std::shared_ptr<const SharedBodies::DetailsPage>>;

DetailsPages share_details(std::span<const BodyDetails> details, std::span<const std::uint64_t> revisions,
                           const DetailsPages& earlier) {
  DetailsPages pages;
  pages.reserve(details.size() / kDetailsInPage + 1);
  for (std::size_t first = 0; first < details.size(); first += kDetailsInPage) {
    const std::span part = details.subspan(first, std::min(kDetailsInPage, details.size() - first));
    const std::span numbers = revisions.subspan(first, part.size());
    if (pages.size() < earlier.size() && std::ranges::equal(earlier[pages.size()]->revisions, numbers)) {
      pages.push_back(earlier[pages.size()]);
    } else {
      pages.push_back(std::make_shared<const SharedBodies::DetailsPage>(
          SharedBodies::DetailsPage{{numbers.begin(), numbers.end()}, {part.begin(), part.end()}}));
    }
  }
  return pages;
}

template <class T>
void copy_pages(const SharedPages<T>& pages, Buffer<T>& out) {
  out.resize_for_overwrite(pages.size());
  pages.copy_to(out);
}

}  // namespace

SavedBodies::SavedBodies(const BodyStore& store, const SharedBodies& earlier)
    : shared_(std::make_shared<const SharedBodies>(
          SharedBodies{.fixed_motions = {store.fixed.motions, earlier.fixed_motions},
                       .fixed_traits = {store.fixed.traits, earlier.fixed_traits},
                       .asleep_motions = {store.asleep.motions, earlier.asleep_motions},
                       .asleep_traits = {store.asleep.traits, earlier.asleep_traits},
                       .rigid_states = {store.rigid_states_, earlier.rigid_states},
                       .locations = {store.locations_, earlier.locations},
                       .records = {store.records_, earlier.records},
                       .details = share_details(store.details_, store.details_revisions_, earlier.details),
                       .details_count = store.details_.size()})),
      moving_(store.moving),
      free_handles_(store.free_handles_),
      free_details_(store.free_details_),
      forced_(store.forced_),
      joints_(store.joints_),
      has_placed_bodies_(store.has_placed_bodies),
      held_slots_(store.held_slots_),
      body_count_(store.body_count_) {
  // These flags describe the index and the last step's scratch memory, which a rollback makes afresh.
  for (BodyTraits& body : moving_.traits) body.set(flag::kOfOneStep & ~flag::kPlaced, false);
}

SavedBodies::Patch SavedBodies::prepare_rollback(BodyStore& store, BodyStore& donor) const {
  store.moving = moving_;
  copy_pages(shared_->fixed_motions, store.fixed.motions);
  copy_pages(shared_->fixed_traits, store.fixed.traits);
  store.fixed.clearances.assign(store.fixed.traits.size(), 0);
  copy_pages(shared_->asleep_motions, store.asleep.motions);
  copy_pages(shared_->asleep_traits, store.asleep.traits);
  store.asleep.clearances.assign(store.asleep.traits.size(), 0);
  copy_pages(shared_->rigid_states, store.rigid_states_);
  store.forced_ = forced_;
  store.joints_ = joints_;
  copy_pages(shared_->locations, store.locations_);
  copy_pages(shared_->records, store.records_);
  store.free_handles_ = free_handles_;
  store.free_details_ = free_details_;
  store.has_placed_bodies = has_placed_bodies_;
  store.held_slots_ = held_slots_;
  store.body_count_ = body_count_;

  const std::size_t count = shared_->details_count;
  store.free_details_.reserve(count);
  donor.details_.reserve(count);
  donor.details_revisions_.reserve(count);
  donor.small_polygons_.reserve(count);
  Patch patch;
  std::uint32_t index = 0;
  for (const auto& page : shared_->details) {
    for (std::size_t i = 0; i < page->details.size(); ++i, ++index) {
      if (index >= donor.details_.size() || donor.details_revisions_[index] != page->revisions[i])
        patch.emplace_back(index, page->details[i]);
    }
  }
  return patch;
}

void SavedBodies::finish_rollback(BodyStore& store, BodyStore& donor, Patch patch) const {
  store.details_.swap(donor.details_);
  store.details_revisions_.swap(donor.details_revisions_);
  store.small_polygons_.swap(donor.small_polygons_);
  store.details_.resize(shared_->details_count);
  store.details_revisions_.resize(shared_->details_count);
  store.small_polygons_.resize(shared_->details_count);
  for (auto& [index, details] : patch) {
    const Geometry& geometry = (store.details_[index] = std::move(details)).geometry;
    store.details_revisions_[index] =
        shared_->details[index / kDetailsInPage]->revisions[index % kDetailsInPage];
    const Hull hull = geometry.parts.only().view();
    if (SmallPolygon::suits(hull, bounding_radius(hull), geometry.width))
      store.small_polygons_.set(index, hull);
  }
}

}  // namespace jostle::detail
