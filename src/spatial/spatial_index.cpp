#include <jostle/spatial/spatial_index.hpp>

#include "core/buffer.hpp"
#include "core/check.hpp"
#include "geometry/parts.hpp"
#include "spatial/box_index.hpp"
#include "spatial/pair_limit.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace jostle {
namespace {

using detail::Parts;
using detail::ShapeParts;

constexpr std::uint32_t kVacant = ~std::uint32_t{0};

void check_pose(const Pose& pose) {
  detail::check_vector("pose.position", pose.position);
  detail::check_number("pose.angle", pose.angle);
}

void check_within(std::optional<double> within) {
  if (within) detail::check_size("within", *within);
}

/// A shape in its place.
struct Placed {
  Parts hull;
  Vec2 position;

  /// Wide enough that rounding, here or in `meets`, cannot hide a pair.
  [[nodiscard]] Aabb box(double margin = 0) const {
    const double reach = detail::bounding_radius(hull) + margin;
    return translated(expanded(detail::bounds(hull), margin + reach * 0x1p-46), position);
  }

  [[nodiscard]] bool meets(const Placed& other, std::optional<double> within) const {
    const double gap = detail::separation(hull, other.hull, other.position - position).gap;
    return within ? gap <= *within : gap < 0;
  }
};

}  // namespace

struct SpatialIndex::State {
  struct Slot {
    std::uint32_t place = kVacant;  // In `items`.
    std::uint32_t generation = 1;
    ShapeParts hull;
  };

  [[nodiscard]] IndexItemId id_at(std::uint32_t slot) const { return {slot, slots[slot].generation}; }
  [[nodiscard]] Placed placed(std::uint32_t slot) const {
    return {slots[slot].hull.view(), items[slots[slot].place].pose.position};
  }

  /// The lower slot always goes first, so that rounding cannot give a pair two answers.
  [[nodiscard]] bool is_pair(std::uint32_t a, std::uint32_t b, std::optional<double> within) const {
    return placed(std::min(a, b)).meets(placed(std::max(a, b)), within);
  }

  /// The items near `shape` whose slot passes `test`, sorted.
  template <class Test>
  void select(const Placed& shape, std::optional<double> within, std::vector<IndexItemId>& found,
              const Test& test) const {
    found.clear();
    boxes->query(shape.box(within.value_or(0)), [&](std::uint32_t slot) {
      if (test(slot)) found.push_back(id_at(slot));
    });
    std::sort(found.begin(), found.end());
  }

  std::unique_ptr<detail::BoxIndex> boxes;  // Its items are the slots.
  std::vector<IndexItem> items;
  std::vector<Slot> slots;  // By `IndexItemId::index`.
  std::vector<std::uint32_t> free_slots;
};

SpatialIndex::SpatialIndex(std::unique_ptr<detail::BoxIndex> boxes) : state_(std::make_unique<State>()) {
  state_->boxes = std::move(boxes);
}
SpatialIndex::SpatialIndex(SpatialIndex&& other) noexcept = default;
SpatialIndex& SpatialIndex::operator=(SpatialIndex&& other) noexcept = default;
SpatialIndex::~SpatialIndex() = default;

IndexItemId SpatialIndex::insert(Shape shape, const Pose& pose, std::uint64_t tag) {
  check_pose(pose);
  detail::check_count("the number of items", size() + 1, limits::kMaxItems);
  State& state = *state_;
  if (state.free_slots.empty()) {
    detail::reserve_more(state.slots, 1);
    state.free_slots.reserve(state.slots.capacity());  // So that no removal can fail.
    state.slots.emplace_back();
    state.free_slots.push_back(static_cast<std::uint32_t>(state.slots.size() - 1));
  }
  const IndexItemId id = state.id_at(state.free_slots.back());
  ShapeParts hull(shape, pose.angle);
  detail::reserve_more(state.items, 1);
  state.boxes->set(id.index, Placed{hull.view(), pose.position}.box());
  // Nothing can fail from here on.
  state.slots[id.index].hull = std::move(hull);
  state.items.push_back({id, std::move(shape), pose, tag});
  state.slots[id.index].place = static_cast<std::uint32_t>(size() - 1);
  state.free_slots.pop_back();
  return id;
}

void SpatialIndex::move(IndexItemId id, const Pose& pose) {
  const IndexItem& current = item(id);
  check_pose(pose);
  State::Slot& slot = state_->slots[id.index];
  const bool turns = pose.angle != current.pose.angle;
  ShapeParts turned = turns ? ShapeParts(current.shape, pose.angle) : ShapeParts();
  state_->boxes->set(id.index, Placed{(turns ? turned : slot.hull).view(), pose.position}.box());
  // Nothing can fail from here on.
  if (turns) slot.hull = std::move(turned);
  state_->items[slot.place].pose = pose;
}

bool SpatialIndex::remove(IndexItemId id) {
  if (!contains(id)) return false;
  State& state = *state_;
  State::Slot& slot = state.slots[id.index];
  state.slots[state.items.back().id.index].place = slot.place;
  std::swap(state.items[slot.place], state.items.back());
  state.items.pop_back();
  state.boxes->erase(id.index);
  slot = {.generation = id.generation + 1};
  if (slot.generation != 0) state.free_slots.push_back(id.index);  // Otherwise its ids are used up.
  return true;
}

void SpatialIndex::clear() {
  state_->boxes->clear();
  while (!empty()) remove(state_->items.back().id);
}

bool SpatialIndex::contains(IndexItemId id) const noexcept {
  return id.index < state_->slots.size() && state_->slots[id.index].place != kVacant &&
         state_->id_at(id.index) == id;
}

std::size_t SpatialIndex::size() const noexcept { return state_->items.size(); }
SpatialIndex::const_iterator SpatialIndex::begin() const noexcept { return state_->items.begin(); }
SpatialIndex::const_iterator SpatialIndex::end() const noexcept { return state_->items.end(); }
const detail::BoxIndex& SpatialIndex::boxes() const { return *state_->boxes; }

const IndexItem& SpatialIndex::item(IndexItemId id) const {
  if (!contains(id)) {
    detail::reject("id", std::to_string(id.index) + " of generation " + std::to_string(id.generation),
                   "name an item that is in the index");
  }
  return state_->items[state_->slots[id.index].place];
}

std::vector<IndexItemId> SpatialIndex::overlapping(const Shape& shape, const Pose& pose,
                                                   std::optional<double> within) const {
  check_pose(pose);
  check_within(within);
  const ShapeParts hull(shape, pose.angle);
  const Placed placed{hull.view(), pose.position};
  std::vector<IndexItemId> found;
  state_->select(placed, within, found,
                 [&](std::uint32_t slot) { return placed.meets(state_->placed(slot), within); });
  return found;
}

std::vector<IndexItemId> SpatialIndex::colliding_with(IndexItemId id, std::optional<double> within) const {
  const std::uint32_t self = item(id).id.index;
  check_within(within);
  std::vector<IndexItemId> found;
  state_->select(state_->placed(self), within, found,
                 [&](std::uint32_t other) { return other != self && state_->is_pair(self, other, within); });
  return found;
}

std::vector<IndexItemPair> SpatialIndex::pairs(std::optional<double> within) const {
  check_within(within);
  return detail::holding_pairs([&] {
    std::vector<IndexItemPair> found;
    std::vector<IndexItemId> partners;
    for (std::uint32_t self = 0; self < state_->slots.size(); ++self) {
      if (state_->slots[self].place == kVacant) continue;
      state_->select(state_->placed(self), within, partners, [&](std::uint32_t other) {
        return other > self && state_->is_pair(self, other, within);
      });
      detail::check_pair_count(found.size() + partners.size());
      for (const IndexItemId partner : partners) found.push_back({state_->id_at(self), partner});
    }
    return found;
  });
}

}  // namespace jostle
