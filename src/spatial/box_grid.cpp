#include "spatial/box_grid.hpp"

#include "spatial/box_spacing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace jostle::detail {
namespace {

constexpr std::uint32_t kUnitLevel = 128;  // Its cells are 1 wide.
constexpr std::uint32_t kExponentBias = 1023;
constexpr std::uint32_t kMantissaBits = 52;
constexpr std::uint32_t kCrowdedCell = 16;

/// The finest level whose cells are wider than `size`.
std::uint32_t level_for(double size) {
  const auto bits = std::bit_cast<std::uint64_t>(std::clamp(size, 0x1p-120, 0x1p120));
  return static_cast<std::uint32_t>(bits >> kMantissaBits) + 1 + kUnitLevel - kExponentBias;
}

std::int64_t cell_of(double coordinate, std::uint32_t level) {
  const std::uint64_t exponent = kExponentBias + kUnitLevel - level;
  const double scaled = coordinate * std::bit_cast<double>(exponent << kMantissaBits);
  const auto truncated = static_cast<std::int64_t>(scaled);
  return truncated - (static_cast<double>(truncated) > scaled ? 1 : 0);
}

/// Cells 2^28 apart share a key. No query meets both, since it never crosses more cells than there are items.
std::uint64_t key_of(std::int64_t x, std::int64_t y, std::uint32_t level) {
  constexpr std::uint64_t kMask = (std::uint64_t{1} << 28U) - 1;
  return (std::uint64_t{level} << 56U) | ((static_cast<std::uint64_t>(y) & kMask) << 28U) |
         (static_cast<std::uint64_t>(x) & kMask);
}

std::uint64_t key_of(const Aabb& box, std::uint32_t level) {
  return key_of(cell_of(box.min.x, level), cell_of(box.min.y, level), level);
}

}  // namespace

void BoxGrid::set(std::uint32_t item, const Aabb& box) {
  if (can_stay(item, box)) {
    store_box(item, box);
    return;
  }
  entries_.make_room_for(item);
  if (--writes_until_review_ == 0) review_base_level();
  file(item, box);
}

void BoxGrid::erase(std::uint32_t item) {
  if (!entries_.contains(item)) return;
  const BoxLists::Entry entry = entries_[item];
  BoxCellTable::Cell& cell = cells_.find(key_of(entry.box, entry.home));
  entries_.unlink(item, cell.head);
  cells_.leave(cell);
  --size_;

  Level& level = levels_[entry.home];
  level.items[entry.place] = level.items.back();
  entries_[level.items.back()].place = entry.place;
  level.items.pop_back();
  if (!level.items.empty()) return;
  level.corners = kEmptyBox;
  level.reach = {};
  std::erase(used_levels_, entry.home);
}

void BoxGrid::clear() {
  // One by one, so that the cost follows the items and not the largest size that the table ever had.
  while (size_ > 0) erase(levels_[used_levels_.back()].items.back());
  base_level_ = 0;
  writes_until_review_ = kFirstReview;
}

bool BoxGrid::can_stay(std::uint32_t item, const Aabb& box) const {
  if (!entries_.contains(item)) return false;
  const std::uint32_t level = entries_[item].home;
  const std::uint32_t finest = level_for(filing_size(box));
  return finest <= level && level <= std::max(finest, base_level_) &&
         key_of(box, level) == key_of(entries_[item].box, level);
}

std::uint32_t BoxGrid::choose_level(const Aabb& box) const {
  constexpr std::uint32_t kStride = 3;  // Each level in use costs every query something.
  const std::uint32_t finest = level_for(filing_size(box));
  for (std::uint32_t level = base_level_; level > finest; level -= kStride) {
    if (cells_.find(key_of(box, level)).count < kCrowdedCell) return level;
  }
  return finest;
}

/// All that can fail comes before the item leaves its old cell.
void BoxGrid::file(std::uint32_t item, const Aabb& box) {
  const std::uint32_t level = choose_level(box);
  std::vector<std::uint32_t>& items = levels_[level].items;
  reserve_more(items, 1);
  reserve_more(used_levels_, 1);
  cells_.reserve_cell();
  erase(item);
  if (items.empty()) used_levels_.push_back(level);
  entries_[item].place = static_cast<std::uint32_t>(items.size());
  items.push_back(item);
  entries_.link(item, level, cells_.enter(key_of(box, level)).head);
  store_box(item, box);
  ++size_;
}

void BoxGrid::store_box(std::uint32_t item, const Aabb& box) {
  entries_[item].box = box;
  Level& level = levels_[entries_[item].home];
  const Vec2 size = box.size() * (1 + 0x1p-50);  // The subtraction may have rounded down.
  level.reach = {std::max(level.reach.x, size.x), std::max(level.reach.y, size.y)};
  level.corners = merged(level.corners, {box.min, box.min});
}

std::vector<std::uint32_t> BoxGrid::all_items() const {
  std::vector<std::uint32_t> items;
  items.reserve(size_);
  for (const std::uint32_t level : used_levels_) {
    items.insert(items.end(), levels_[level].items.begin(), levels_[level].items.end());
  }
  return items;
}

void BoxGrid::review_base_level() {
  writes_until_review_ = std::max(kFirstReview, 2 * size_);  // Keeps the cost of a write constant on average.
  if (size_ < kFirstReview / 2) return;
  const std::vector<std::uint32_t> items = all_items();
  const std::optional<double> spacing = typical_spacing(entries_, items);
  if (!spacing) return;
  const std::uint32_t level = level_for(*spacing);
  if (level + 1 >= base_level_ && level <= base_level_ + 1) return;  // Within the noise of the estimate.
  base_level_ = level;
  for (const std::uint32_t item : items) {
    const Aabb box = entries_[item].box;
    if (entries_[item].home != std::max(base_level_, level_for(filing_size(box)))) file(item, box);
  }
}

/// Calls `test` with each item of the level that may touch `box`, and `probe` for each cell looked up.
template <class Test, class Probe>
void BoxGrid::search(std::uint32_t level, const Aabb& box, const Test& test, const Probe& probe) const {
  const auto& [items, corners, reach] = levels_[level];
  const Aabb range{box.min - reach, box.max};
  if (!touches(range, corners)) return;
  // Clipping also keeps the cell numbers within an integer.
  const std::int64_t left = cell_of(std::max(range.min.x, corners.min.x), level);
  const std::int64_t top = cell_of(std::max(range.min.y, corners.min.y), level);
  const std::int64_t right = cell_of(std::min(range.max.x, corners.max.x), level);
  const std::int64_t bottom = cell_of(std::min(range.max.y, corners.max.y), level);
  const double cell_count = static_cast<double>(right - left + 1) * static_cast<double>(bottom - top + 1);
  if (cell_count >= static_cast<double>(items.size())) {
    for (const std::uint32_t item : items) test(item);
    return;
  }
  // In a large table each cell is a cache miss. Asked for together, they take the time of one.
  for (std::int64_t y = top; y <= std::min(bottom, top + 3); ++y) {
    for (std::int64_t x = left; x <= std::min(right, left + 3); ++x) cells_.prefetch(key_of(x, y, level));
  }
  for (std::int64_t y = top; y <= bottom; ++y) {
    for (std::int64_t x = left; x <= right; ++x) {
      probe();
      entries_.for_each(cells_.find(key_of(x, y, level)).head, test);
    }
  }
}

void BoxGrid::query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const {
  const auto test = [&](std::uint32_t item) {
    if (touches(entries_[item].box, box)) visit(item);
  };
  for (const std::uint32_t level : used_levels_) search(level, box, test, [] {});
}

std::size_t BoxGrid::count_tests(const Aabb& box) const {
  std::size_t tests = 0;
  const auto count = [&](auto...) { ++tests; };
  for (const std::uint32_t level : used_levels_) search(level, box, count, count);
  return tests;
}

}  // namespace jostle::detail
