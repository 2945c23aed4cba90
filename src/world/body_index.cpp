#include "world/body_index.hpp"

#include "world/rule_table.hpp"

#include <algorithm>

namespace jostle::detail {

BodyIndex::BodyIndex(BodyStore& bodies, Index kind, const Torus& torus)
    : bodies_(bodies), kind_(kind), torus_(torus), overlay_(make_box_index(kind)) {}

void BodyIndex::set_crowd_count(std::size_t count) {
  while (crowds_.size() < count) {
    Crowd& crowd = crowds_.emplace_back();
    if (kind_ == Index::kQuadtree) crowd.tree = make_disc_index(kind_);
    crowd.strays = make_disc_index(kind_);
  }
  crowd_count_ = count;
}

bool BodyIndex::may_involve(Range slots, GroupMask groups) const {
  return std::ranges::any_of(crowds(), [&](const Crowd& crowd) {
    return crowd.slots.begin < slots.end && slots.begin < crowd.slots.end &&
           ((crowd.groups | crowd.partners) & groups) != 0;
  });
}

void BodyIndex::overlay(std::uint32_t handle) {
  Traits& body = bodies_.traits(handle);
  std::uint32_t& number = bodies_.record(handle).piece;
  if (!body.is(flag::kOverlaid)) {
    if (free_numbers_.empty()) {
      number = static_cast<std::uint32_t>(overlaid_handles_.size());
      overlaid_handles_.push_back(handle);
    } else {
      number = free_numbers_.back();
      free_numbers_.resize(free_numbers_.size() - 1);
      overlaid_handles_[number] = handle;
    }
    body.set(flag::kOverlaid);
  }
  const Vec2 position = bodies_.motion(handle).position;
  overlay_->set(number, expanded({position, position}, body.radius));
  last_overlaid_size_ = 2 * body.radius;
}

void BodyIndex::forget(std::uint32_t handle) {
  const std::uint32_t number = std::exchange(bodies_.record(handle).piece, kNothing);
  if (!bodies_.traits(handle).is(flag::kOverlaid)) return;
  overlay_->erase(number);
  free_numbers_.push_back(number);
}

void BodyIndex::clear_overlay() {
  if (overlaid_handles_.empty()) return;
  // Filling a world puts every body here once. That memory is not worth keeping.
  if (overlaid_handles_.size() > 1024 && overlaid_handles_.size() > bodies_.moving.size() / 2) {
    overlay_ = make_box_index(kind_);
    overlaid_handles_ = {};
  } else {
    overlay_->clear();
    overlaid_handles_.clear();
  }
  free_numbers_.clear();
}

void BodyIndex::index_in_place(Executor& executor) {
  // A crowd's grid would dictate the order of the slots. Strays can be in any, so all are strays of one
  // crowd.
  set_crowd_count(1);
  Crowd& crowd = crowds_[0];
  crowd.groups = ~GroupMask{0};
  crowd.slots = {};
  crowd.grid.build({}, {}, executor);
  if (crowd.tree) crowd.tree->build({}, {}, executor);
  DiscList& discs = crowd.stray_discs;
  discs.resize(0);
  for (std::uint32_t slot = 0; slot < bodies_.held_slots(); ++slot) {
    const Traits& body = bodies_.moving.traits[slot];
    if (!body.is(flag::kRemoved)) discs.push_back(bodies_.moving.motions[slot].position, body.radius, slot);
  }
  crowd.strays->build(discs.circles(), {0, true}, executor);
  if (discs.slots.empty()) set_crowd_count(0);
  // Bodies that no step has known change their slots when one of them leaves.
  for (std::uint32_t slot = bodies_.held_slots(); slot < bodies_.moving.size(); ++slot)
    overlay(bodies_.moving.traits[slot].handle);
}

void BodyIndex::for_each_near(const Region& region,
                              FunctionRef<void(std::uint32_t, const Region&)> visit) const {
  for_each_image(torus_, region, [&](const Region& image) {
    for (const Crowd& crowd : crowds()) {
      if ((layers_of(crowd.groups) & region.layers) != 0) search_crowd(crowd, image, visit);
    }
    if (overlaid_handles_.empty()) return;
    overlay_->query(image.bounds(), [&](std::uint32_t number) {
      const std::uint32_t handle = overlaid_handles_[number];
      if ((bit_of(bodies_.traits(handle).layer) & region.layers) != 0) visit(bodies_.slot(handle), image);
    });
  });
}

void BodyIndex::search_crowd(const Crowd& crowd, const Region& image,
                             FunctionRef<void(std::uint32_t, const Region&)> visit) const {
  const auto offer = [&](std::uint32_t slot, unsigned found_elsewhere) {
    const Traits& body = bodies_.moving.traits[slot];
    if (!body.is(found_elsewhere | flag::kRemoved) && (bit_of(body.layer) & image.layers) != 0)
      visit(slot, image);
  };
  const Aabb bounds = image.bounds();
  crowd.index().query(expanded(bounds, crowd.slack), [&](std::uint32_t place) {
    offer(crowd.slot_at(place), flag::kOverlaid | flag::kStray);
  });
  if (crowd.stray_discs.slots.empty()) return;
  const std::span order = crowd.strays->order();
  crowd.strays->query(
      bounds, [&](std::uint32_t place) { offer(crowd.stray_discs.slots[order[place]], flag::kOverlaid); });
}

double BodyIndex::typical_size() const {
  const Crowd* largest = nullptr;
  for (const Crowd& crowd : crowds()) {
    if (largest == nullptr || crowd.slots.size() > largest->slots.size()) largest = &crowd;
  }
  return largest != nullptr ? largest->typical_size() : last_overlaid_size_;
}

}  // namespace jostle::detail
