#include "steering/map/nav_map.hpp"

namespace jostle::detail {
namespace {

/// Visits the blocks that a line passes through, in order, until `visit(place)` returns false.
template <class Visit>
void for_each_block_along(Vec2 from, Vec2 to, const Visit& visit) {
  BlockPlace place = BlockPlace::of(from);
  const BlockPlace last = BlockPlace::of(to);
  const Vec2 way = to - from;
  const BlockPlace stride{way.x < 0 ? -1 : 1, way.y < 0 ? -1 : 1};
  // The line leaves each block through the side on which it passes this corner.
  const Vec2 far_corner = Vec2{way.x < 0 ? 0.0 : kBlockSide, way.y < 0 ? 0.0 : kBlockSide} - from;
  while (visit(place) && place != last) {
    const Vec2 corner = place.corner() + far_corner;
    const bool leaves_sideways = std::abs(corner.x * way.y) < std::abs(corner.y * way.x);
    if (place.row == last.row || (place.column != last.column && leaves_sideways)) {
      place.column += stride.column;
    } else {
      place.row += stride.row;
    }
  }
}

/// The first point of a line, in a block's own coordinates, whose ground costs more than `most`.
std::optional<Vec2> first_costly_point(const Block& block, Vec2 from, Vec2 to, float most) {
  constexpr double kStride = 0.5;
  const auto [enters, leaves] = shares_within({{}, {kBlockSide, kBlockSide}}, from, to);
  const int strides = static_cast<int>(std::max(0.0, leaves - enters) * length(to - from) / kStride) + 1;
  for (int stride = 0; stride < strides && enters < leaves; ++stride) {
    const Vec2 point = from + (to - from) * (enters + (leaves - enters) * (stride + 0.5) / strides);
    if (block.cost_of_cell(cell_holding(point)) > most) return point;
  }
  return std::nullopt;
}

Aabb box_of(const BlockRange& range) {
  return {range.first.corner(), (range.last + BlockPlace{1, 1}).corner()};
}

}  // namespace

void NavMap::set_bounds(const std::optional<Aabb>& bounds) {
  // This leaves a whole ring of blocks without walls.
  const Aabb box = expanded(kind_.to_map(bounds.value_or(Aabb{})), kBlockSide + 2 * kWallReach);
  const BlockRange domain =
      bounds ? BlockRange{BlockPlace::of(box.min), BlockPlace::of(box.max)} : BlockRange{};
  if (std::exchange(domain_, domain) == domain) return;
  for (const std::unique_ptr<Block>& block : blocks_) block->has_links = false;
}

Vec2 NavMap::into_domain(Vec2 point) const {
  const Aabb box = expanded(box_of(domain_), -0.5);
  return {std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)};
}

const Block* NavMap::find(BlockPlace place) const {
  const auto page = pages_.find(page_of(place));
  return page == pages_.end() ? nullptr : page->second.blocks[place_in_page(place)].load();
}

Block& NavMap::find_or_make(BlockPlace place) {
  const std::lock_guard lock(making_);
  const auto [entry, is_new] = pages_.try_emplace(page_of(place));
  Page& page = entry->second;
  if (is_new) page.place = page_of(place);
  page_at_hand(page.place).store(&page, std::memory_order_release);
  std::atomic<Block*>& known = page.blocks[place_in_page(place)];
  if (known.load(std::memory_order_relaxed) == nullptr) {
    blocks_.push_back(std::make_unique<Block>(survey_block(scenery_, kind_, place), place,
                                              static_cast<std::uint32_t>(blocks_.size())));
    known.store(blocks_.back().get(), std::memory_order_release);
  }
  return *known.load(std::memory_order_relaxed);
}

const Block& NavMap::divided(BlockPlace place) {
  Block& block = block_at(place);
  if (block.has_regions.load(std::memory_order_acquire)) return block;
  const std::lock_guard lock(making_);
  if (!block.has_regions.load(std::memory_order_relaxed)) find_regions(block);
  return block;
}

std::span<const Link> NavMap::links_of(NodeId node) {
  Block& block = *blocks_[node.block];
  if (!block.has_links) find_links(*this, block);
  const Node& own = block.nodes[node.region];
  return std::span(block.links).subspan(own.first_link, own.end_link - own.first_link);
}

const Link& NavMap::eased(NodeId node, const Link& link) {
  Block& block = *blocks_[node.block];
  const auto place = static_cast<std::uint32_t>(&link - block.links.data());
  JOSTLE_ASSERT(place < block.links.size());
  const auto known = block.eased_links.find(place);
  return known != block.eased_links.end()
             ? known->second
             : block.eased_links.emplace(place, ease_link(*this, block, node.region, link)).first->second;
}

void NavMap::check(const Aabb& box, std::vector<BlockPlace>& changed) {
  const Aabb reach = expanded(kind_.to_map(box), kWallReach + 1);
  const BlockRange range{BlockPlace::of(reach.min), BlockPlace::of(reach.max)};
  if (range.area() < static_cast<double>(blocks_.size())) {
    range.for_each([&](BlockPlace place) {
      if (const Block* block = find(place)) check(*blocks_[block->number], changed);
    });
    return;
  }
  for (const std::unique_ptr<Block>& block : blocks_) {
    if (range.contains(block->place)) check(*block, changed);
  }
}

void NavMap::check(Block& block, std::vector<BlockPlace>& changed) {
  BlockSurvey survey = survey_block(scenery_, kind_, block.place);
  if (survey == block) return;
  changed.push_back(block.place);
  static_cast<BlockSurvey&>(block) = std::move(survey);
  block.has_regions = false;
  BlockRange::around(block.place, 1).for_each([&](BlockPlace place) {
    if (const Block* neighbor = find(place)) blocks_[neighbor->number]->has_links = false;
  });
}

std::optional<Obstruction> NavMap::trace(Vec2 from, Vec2 to, double radius, float most_cost) {
  std::optional<Obstruction> found;
  Vec2 start = from;
  Vec2 end = to;
  if (!domain_.contains(BlockPlace::of(from)) || !domain_.contains(BlockPlace::of(to))) {
    const auto [enters, leaves] = shares_within(box_of(domain_), from, to);
    if (enters > leaves || domain_.area() == 0) return found;
    start = from + (to - from) * enters;
    end = from + (to - from) * leaves;
  }
  for_each_block_along(start, end, [&](BlockPlace place) {
    const Block& block = block_at(place);
    const Vec2 corner = place.corner();
    if (block.is_solid) found = {std::max(0.0, length(corner - from) - kBlockSide), corner};
    if (!block.walls.empty()) {
      const Nearness near = nearness_of_line(block.walls, start - corner, end - corner, radius);
      if (near.clearance < radius) found = {length(corner + near.on_way - from), corner + near.on_wall};
    }
    if (!found && !block.costs.empty() && most_cost < HUGE_VALF) {
      if (const std::optional point = first_costly_point(block, start - corner, end - corner, most_cost))
        found = {length(corner + *point - from), corner + *point};
    }
    return !found;
  });
  return found;
}

Nearness NavMap::nearness(Vec2 point) {
  const BlockPlace place = BlockPlace::of(point);
  if (!domain_.contains(place)) return {};
  const Nearness near = nearness_of_point(block_at(place).walls, point - place.corner());
  return {near.clearance, point, near.on_wall + place.corner()};
}

std::optional<Foothold> NavMap::foothold(Vec2 point, double radius) {
  // The point's own cell comes first. The line to a cell need only miss the walls, as a body slides along
  // those, but it must not lead through a gap that is too narrow.
  constexpr std::array<Vec2, 9> kOffsets{
      {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
  const double own_clearance = nearness(point).clearance;
  constexpr double kClearShare = 0.9;
  constexpr double kGrazingShare = 0.1;
  for (const double share : {kClearShare, kGrazingShare}) {
    for (const Vec2 offset : kOffsets) {
      const BlockPlace place = BlockPlace::of(point + offset);
      if (!domain_.contains(place)) continue;
      const Block& block = divided(place);
      const std::size_t index = cell_holding(point + offset - place.corner());
      const MapCell cell = block.cell(index);
      if (cell.region == MapCell::kNoRegion || cell.clearance() < radius) continue;
      const Vec2 step = place.corner() + block.point_of_cell(index);
      const double room = std::min(radius, own_clearance);
      if (block.walls.empty() || (room > 0 && sees(point, step, share * room) &&
                                  (share == kClearShare || half_of_gap(block.walls, point - place.corner(),
                                                                       step - place.corner()) >= room)))
        return Foothold{{block.number, cell.region}, block.nodes[cell.region].point, step};
    }
  }
  return std::nullopt;
}

}  // namespace jostle::detail
