#include "world/broad_phase/body_index.hpp"

#include <algorithm>

namespace jostle::detail {

BodyIndex::BodyIndex(BodyStore& bodies, Index kind, const Torus& torus)
    : bodies_(bodies), kind_(kind), torus_(torus), overlay_(kind), sleepers_(kind) {}

void BodyIndex::set_partition_count(std::size_t count) {
  while (partitions_.size() < count) {
    Partition partition;
    if (kind_ == Index::kQuadtree) partition.tree = make_disc_index(kind_);
    partition.escaped = make_disc_index(kind_);
    partitions_.push_back(std::move(partition));
  }
  partition_count_ = count;
  nearest_trees_.note_change(kEveryLayer);
}

bool BodyIndex::may_involve(Range slots, GroupMask groups) const {
  return std::ranges::any_of(partitions(), [&](const Partition& partition) {
    return partition.slots.begin < slots.end && slots.begin < partition.slots.end &&
           ((partition.groups | partition.partners) & groups) != 0;
  });
}

void BodyIndex::reserve_overlay(std::size_t count) {
  const std::size_t numbers = handle_of_number_.size() + count;
  handle_of_number_.reserve(numbers);
  free_numbers_.reserve(numbers);
  number_of_handle_.resize(bodies_.handle_count());
  overlay_.reserve(numbers, count);
  if (bodies_.asleep.size() > 0) sleepers_.reserve(bodies_.handle_count(), count);
}

void BodyIndex::index_sleeper(std::uint32_t handle, const Aabb& box) {
  sleepers_.set(handle, box);
  sleepers_bounds_ = bodies_.asleep.size() == 1 ? box : merged(sleepers_bounds_, box);
  last_overlaid_size_ = magnitude(box.size());
}

void BodyIndex::overlay(std::uint32_t handle) {
  JOSTLE_ASSERT(bodies_.is_moving(handle));
  BodyTraits& body = bodies_.traits(handle);
  nearest_trees_.note_change(bit_of(body.layer));
  if (body.is(flag::kAsleep)) {
    // The box takes in what the sleeper rests against, so that a change to that finds it.
    const Vec2 center = bodies_.motion(handle).position;
    return index_sleeper(handle,
                         expanded({center, center}, body.radius + 2 * tolerance(2 * body.radius, center)));
  }
  if (!body.is(flag::kOverlaid)) {
    reserve_overlay(1);
    if (free_numbers_.empty()) {
      free_numbers_.push_back(static_cast<std::uint32_t>(handle_of_number_.size()));
      handle_of_number_.push_back(kNothing);
    }
    number_of_handle_[handle] = free_numbers_.pop_back();
    handle_of_number_[number_of_handle_[handle]] = handle;
    body.set(flag::kOverlaid);
  }
  const Vec2 position = bodies_.motion(handle).position;
  overlay_.set(number_of_handle_[handle], expanded({position, position}, body.radius));
  last_overlaid_size_ = 2 * body.radius;
}

void BodyIndex::forget(std::uint32_t handle) {
  if (bodies_.traits(handle).is(flag::kAsleep)) sleepers_.erase(handle);
  if (!bodies_.traits(handle).is(flag::kOverlaid)) return;
  overlay_.erase(number_of_handle_[handle]);
  free_numbers_.push_back(number_of_handle_[handle]);
}

void BodyIndex::clear_overlay() {
  // Filling a world puts every body here once. That memory is not worth keeping, unless it is little.
  constexpr std::size_t kAlwaysKept = 1024;
  if (handle_of_number_.size() > std::max<std::size_t>(kAlwaysKept, bodies_.moving.size() / 2)) {
    overlay_.release();
    for (Buffer<std::uint32_t>* list : {&handle_of_number_, &number_of_handle_, &free_numbers_}) *list = {};
  } else {
    overlay_.clear();
    handle_of_number_.clear();
    free_numbers_.clear();
  }
}

void BodyIndex::overlay_all() {
  set_partition_count(0);
  for (const BodyTraits& body : bodies_.moving.traits) {
    if (!body.is(flag::kRemoved)) overlay(body.handle);
  }
}

void BodyIndex::index_in_place(Executor& executor) {
  // A partition's grid would dictate the order of the slots, which a restored world must keep. Escaped bodies
  // can be in any order, so all go in as the escaped bodies of one partition.
  set_partition_count(1);
  Partition& partition = partitions_[0];
  partition.groups = ~GroupMask{0};
  partition.slots = {};
  partition.grid.build({}, {}, executor);
  if (partition.tree) partition.tree->build({}, {}, executor);
  DiscList& discs = partition.escaped_discs;
  discs.resize(0);
  for (std::uint32_t slot = 0; slot < bodies_.held_slots(); ++slot) {
    const BodyTraits& body = bodies_.moving.traits[slot];
    if (!body.is(flag::kRemoved)) discs.push_back(bodies_.moving.motions[slot].position, body.radius, slot);
  }
  partition.escaped->build(discs.circles(), kTouchingDiscs, executor);
  if (discs.slots.empty()) set_partition_count(0);
  // Bodies past the held slots change their slots when one of them leaves, so they are known by handle.
  for (std::uint32_t slot = bodies_.held_slots(); slot < bodies_.moving.size(); ++slot)
    overlay(bodies_.moving.traits[slot].handle);
  for (const BodyTraits& body : bodies_.asleep.traits) overlay(body.handle);
}

void BodyIndex::for_each_near(const Region& region, VisitNear visit) const {
  for_each_image(torus_, region, [&](const Region& image) {
    for (const Partition& partition : partitions()) {
      if ((layers_of(partition.groups) & region.layers) != 0) search_partition(partition, image, visit);
    }
    const auto offer = [&](std::uint32_t handle) {
      const BodyTraits& body = bodies_.traits(handle);
      if ((bit_of(body.layer) & region.layers) != 0) visit(body, bodies_.motion(handle).position, image);
    };
    if (bodies_.asleep.size() > 0) sleepers_.query(image.bounds(), offer);
    if (handle_of_number_.empty()) return;
    overlay_.query(image.bounds(), [&](std::uint32_t number) { offer(handle_of_number_[number]); });
  });
}

void BodyIndex::search_partition(const Partition& partition, const Region& image, VisitNear visit) const {
  const auto offer = [&](std::uint32_t slot, unsigned found_elsewhere) {
    const BodyTraits& body = bodies_.moving.traits[slot];
    if (!body.is(found_elsewhere | flag::kRemoved) && (bit_of(body.layer) & image.layers) != 0)
      visit(body, bodies_.moving.motions[slot].position, image);
  };
  const Aabb bounds = image.bounds();
  partition.index().query(expanded(bounds, partition.margin), [&](std::uint32_t place) {
    offer(partition.slot_at(place), flag::kOverlaid | flag::kEscaped);
  });
  if (partition.escaped_discs.slots.empty()) return;
  const std::span order = partition.escaped->order();
  partition.escaped->query(bounds, [&](std::uint32_t place) {
    offer(partition.escaped_discs.slots[order[place]], flag::kOverlaid);
  });
}

double BodyIndex::typical_size() const {
  const Partition* largest = nullptr;
  for (const Partition& partition : partitions()) {
    if (largest == nullptr || partition.slots.size() > largest->slots.size()) largest = &partition;
  }
  return largest != nullptr ? largest->typical_size() : last_overlaid_size_;
}

}  // namespace jostle::detail
