#include "steering/routes/route_search.hpp"

#include <jostle/core/limits.hpp>

namespace jostle::detail {
namespace {

/// A line of sight is tested this far. If the node there has the same corner, it vouches for the rest.
constexpr double kSightTested = 1.5 * kBlockSide;
/// A search reads blocks up to this many away from those that it has routes for.
constexpr std::int64_t kBlocksRead = 3;
/// A target outside the domain is joined to the blocks this near to it along the domain's rim.
constexpr std::int64_t kRimReach = 32;
/// Jams count in steps of this, since a corner is kept only over ground of one weight.
constexpr double kJamStep = 0.125;

}  // namespace

Vec2 place_with_room(NavMap& map, Vec2 point, double radius) {
  constexpr int kMostPushes = 6;
  constexpr double kWithSpare = 1.02;
  Vec2 place = point;
  for (int pushes = 0; pushes < kMostPushes; ++pushes) {
    const Nearness near = map.nearness(place);
    if (near.clearance >= radius || near.clearance <= 0) break;
    place += normalized(place - near.on_wall) * (kWithSpare * radius - near.clearance);
  }
  return place;
}

RouteSearch::RouteSearch(NavMap& map, std::shared_ptr<const RouteQuestion> question, const Torus& torus)
    : map_(map),
      question_(std::move(question)),
      radius_(kSqueeze * question_->radius / map.kind().cell),
      focus_(map.kind().to_map(question_->focus)) {
  std::vector<Vec2> shifts{{}};
  torus.for_each_neighbor([&](Vec2 shift) { shifts.push_back(shift); });
  images_ = shifts.size();
  targets_.reserve(question_->targets->size() * images_);
  for (const Target& target : *question_->targets) {
    for (const Vec2 shift : shifts)
      targets_.push_back({map.kind().to_map(translated(target.box, shift)), target.skin / map.kind().cell});
  }
  for (std::uint32_t target = 0; target < targets_.size(); ++target) {
    if (!is_lost(targets_[target])) seed(target);
  }
}

std::uint32_t RouteSearch::first_number_in(std::uint32_t block) const {
  const std::uint32_t page = block / kPageSize;
  return page < first_numbers_.size() && first_numbers_[page] ? (*first_numbers_[page])[block % kPageSize]
                                                              : kNothing;
}

std::uint32_t RouteSearch::number_of(NodeId node) {
  if (const std::uint32_t first = first_number_in(node.block); first != kNothing) return first + node.region;
  const std::uint32_t page = node.block / kPageSize;
  if (first_numbers_.size() <= page) first_numbers_.resize(page + 1);
  if (!first_numbers_[page]) (first_numbers_[page] = std::make_unique<Page>())->fill(kNothing);
  const auto first = static_cast<std::uint32_t>(routes_.size());
  const std::vector<Node>& nodes = map_[node.block].nodes;
  for (std::uint32_t region = 0; region < nodes.size(); ++region) {
    double weight = nodes[region].cost;
    if (question_->crowding) {
      const double jam = question_->crowding->jam_at(map_.kind().to_world(nodes[region].point));
      weight *= 1 + question_->crowding_cost * kJamStep * std::floor(jam / kJamStep);
    }
    routes_.push_back(
        {.node = {node.block, region}, .point = nodes[region].point, .weight = static_cast<float>(weight)});
  }
  (*first_numbers_[page])[node.block % kPageSize] = first;
  return first + node.region;
}

bool RouteSearch::depends_on(BlockPlace place) const {
  bool depends = depends_on_all_;
  BlockRange::around(place, kBlocksRead).for_each([&](BlockPlace near) {
    const Block* block = depends ? nullptr : map_.find(near);
    depends |= block != nullptr && first_number_in(block->number) != kNothing;
  });
  return depends;
}

void RouteSearch::seed(std::uint32_t target) {
  Target& own = targets_[target];
  const Aabb box = expanded(own.box, own.skin);
  BlockRange range = BlockRange{BlockPlace::of(box.min), BlockPlace::of(box.max)}.within(map_.domain());
  const bool is_outside = range.area() == 0;
  if (is_outside) {
    depends_on_all_ = true;
    range =
        BlockRange::around(BlockPlace::of(map_.into_domain(box.center())), kRimReach).within(map_.domain());
  } else if (own.is_point() && map_.domain().contains(BlockPlace::of(own.box.min))) {
    const Vec2 place = place_with_room(map_, own.box.min, radius_);
    static_cast<void>(number_of({map_.divided(BlockPlace::of(place)).number, 0}));
    const std::optional<Foothold> foothold = map_.foothold(place, radius_);
    if (foothold && map_.nearness(place).clearance >= kSqueeze * radius_) {
      own.box = {place, place};
      seed_at(target, foothold->node);
      if (own.skin < radius_) return;
    }
  }
  const BlockRange inner = {map_.domain().first + BlockPlace{1, 1}, map_.domain().last + BlockPlace{-1, -1}};
  range.for_each([&](BlockPlace place) {
    if (is_outside && inner.contains(place)) return;
    const Block& block = map_.divided(place);
    static_cast<void>(number_of({block.number, 0}));
    for (std::uint32_t region = 0; region < block.nodes.size(); ++region) {
      const Vec2 from = block.nodes[region].point;
      const Vec2 nearest = own.nearest_to(from);
      const double distance = length(nearest - from);
      const Vec2 end = distance > own.skin ? nearest + (from - nearest) * (own.skin / distance) : from;
      if (block.nodes[region].clearance >= radius_ && map_.sees(from, end, radius_))
        seed_at(target, {block.number, region});
    }
  });
}

void RouteSearch::seed_at(std::uint32_t target, NodeId node) {
  const std::uint32_t number = number_of(node);
  NodeRoute& route = routes_[number];
  const Vec2 point = map_[node].point;
  const double cost = length(targets_[target].nearest_to(point) - point) * route.weight;
  if (cost >= route.cost) return;
  route.cost = cost;
  route.target = target;
  enqueue(number);
}

void RouteSearch::enqueue(std::uint32_t number) {
  open_.push({routes_[number].cost + Target{focus_}.distance_to(point_of(number)), arrivals_++, number});
}

bool RouteSearch::sees_corner(const NodeRoute& route) {
  const Node& node = map_[route.node];
  const Vec2 corner = corner_of(route, node.point);
  const double distance = length(corner - node.point);
  if (distance <= kSightTested) return map_.sees(node.point, corner, radius_, node.cost);
  const Vec2 tested = node.point + (corner - node.point) * (kSightTested / distance);
  if (!map_.sees(node.point, tested, radius_, node.cost)) return false;
  const BlockPlace place = BlockPlace::of(tested);
  if (!map_.domain().contains(place)) return true;
  const Block& block = map_.divided(place);
  const std::uint32_t first = first_number_in(block.number);
  const std::uint8_t region = block.cell(cell_holding(tested - place.corner())).region;
  if (first != kNothing && region != MapCell::kNoRegion) {
    const NodeRoute& witness = routes_[first + region];
    if (witness.weight != route.weight) return false;
    if (witness.is_settled && witness.reaches == route.reaches && witness.corner == route.corner &&
        witness.target == route.target)
      return true;
  }
  // The rest is tested only so far, or a search of open ground would take the square of its length.
  constexpr double kFurtherTested = 2.5 * kBlockSide;
  const Vec2 further = node.point + (corner - node.point) * std::min(1.0, kFurtherTested / distance);
  return map_.sees(tested, further, radius_, node.cost);
}

void RouteSearch::settle_next() {
  const std::uint32_t number = open_.top().number;
  open_.pop();
  NodeRoute& route = routes_[number];
  if (route.is_settled) return;
  if (route.next != kNothing && route.corner != route.next && !sees_corner(route)) {
    const NodeRoute& next = routes_[route.next];
    route.corner = route.next;
    route.cost = next.cost + length(point_of(number) - point_of(route.next)) * route.weight;
  }
  route.is_settled = true;
  const std::span links = map_.links_of(route.node);
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    if (links[i].clearance >= radius_) offer(number, links[i], i);
  }
}

void RouteSearch::offer(std::uint32_t from, const Link& link, std::uint32_t link_number) {
  const std::uint32_t number = number_of({link.block, link.region});
  NodeRoute& route = routes_[number];
  if (route.is_settled) return;
  const NodeRoute& before = routes_[from];
  const Vec2 point = point_of(number);
  const bool keeps_corner = link.straight_clearance >= radius_ && route.weight == before.weight &&
                            (before.reaches || before.next != kNothing) &&
                            (before.corner == kNothing || routes_[before.corner].weight == route.weight);
  const std::uint32_t corner = keeps_corner ? before.corner : from;
  const Vec2 corner_point = keeps_corner ? corner_of(before, point) : point_of(from);
  const double cost = (corner == kNothing ? 0 : routes_[corner].cost) +
                      length(corner_point - point) * (route.weight + before.weight) / 2;
  if (cost >= route.cost) return;
  route = {route.node, point,         cost,         from,  link_number,
           corner,     before.target, route.weight, false, before.reaches};
  enqueue(number);
}

void RouteSearch::enqueue_ring() {
  const Target& target = targets_[stranded_target_];
  const BlockPlace middle = BlockPlace::of(map_.into_domain(target.box.center()));
  const auto enqueue_block = [&](BlockPlace place) {
    const Block& block = map_.divided(place);
    for (std::uint32_t region = 0; region < block.nodes.size(); ++region) {
      if (block.nodes[region].clearance >= radius_)
        stranded_.push(
            {stranded_distance(block.nodes[region].point), arrivals_++, number_of({block.number, region})});
    }
  };
  const auto [first, last] = BlockRange::around(middle, rings_);
  BlockRange{first, {last.column, first.row}}.within(map_.domain()).for_each(enqueue_block);
  if (rings_++ == 0) return;
  BlockRange{{first.column, last.row}, last}.within(map_.domain()).for_each(enqueue_block);
  for (const std::int64_t column : {first.column, last.column})
    BlockRange{{column, first.row + 1}, {column, last.row - 1}}.within(map_.domain()).for_each(enqueue_block);
}

bool RouteSearch::choose_stranded_target() {
  if (stranded_target_ != kNothing) return true;
  const auto nearest = std::ranges::min_element(targets_, {}, [&](const Target& target) {
    return is_lost(target) ? HUGE_VAL : target.distance_to(focus_.center());
  });
  if (nearest == targets_.end() || is_lost(*nearest)) return false;
  stranded_target_ = static_cast<std::uint32_t>(nearest - targets_.begin());
  return true;
}

/// A slight tilt settles ties alike, whichever way the node is found.
double RouteSearch::stranded_distance(Vec2 point) const {
  constexpr Vec2 kTilt{1e-7, 1.618e-7};
  const Vec2 offset = point - targets_[stranded_target_].box.center();
  return length(offset) + dot(offset, kTilt);
}

void RouteSearch::seed_stranded_at(std::uint32_t number) {
  NodeRoute& route = routes_[number];
  route.cost = 0;
  route.target = stranded_target_;
  route.reaches = false;
  enqueue(number);
}

bool RouteSearch::seed_yard(NodeId node) {
  constexpr std::size_t kLargestYard = 256;
  if (!choose_stranded_target()) return false;
  std::vector<std::uint32_t> yard{number_of(node)};
  for (std::size_t i = 0; i < yard.size(); ++i) {
    if (yard.size() > kLargestYard) return false;
    for (const Link& link : map_.links_of(routes_[yard[i]].node)) {
      if (link.clearance < radius_) continue;
      const std::uint32_t number = number_of({link.block, link.region});
      if (!routes_[number].is_settled && std::ranges::find(yard, number) == yard.end())
        yard.push_back(number);
    }
  }
  seed_stranded_at(*std::ranges::min_element(
      yard, {}, [&](std::uint32_t one) { return stranded_distance(point_of(one)); }));
  return true;
}

bool RouteSearch::seed_stranded() {
  depends_on_all_ = true;
  if (!choose_stranded_target()) return false;
  const Vec2 center = targets_[stranded_target_].box.center();
  const double outside = length(map_.into_domain(center) - center);
  const auto [first, last] = map_.domain();
  const std::int64_t most_rings = std::max(last.column - first.column, last.row - first.row) + 1;
  while (routes_.size() < limits::kMaxRouteNodes) {
    while (!stranded_.empty() && routes_[stranded_.top().number].is_settled) stranded_.pop();
    // No node of a later ring is nearer than this.
    const double beyond =
        length({outside, static_cast<double>(std::max<std::int64_t>(0, rings_ - 1)) * kBlockSide});
    if (rings_ > most_rings || (!stranded_.empty() && stranded_.top().priority <= beyond)) break;
    enqueue_ring();
  }
  if (stranded_.empty() || routes_[stranded_.top().number].is_settled) return false;
  seed_stranded_at(stranded_.top().number);
  return true;
}

std::uint32_t RouteSearch::settle(NodeId node, double most) {
  const auto settled_number = [&] {
    const std::uint32_t first = first_number_in(node.block);
    return first != kNothing && routes_[first + node.region].is_settled ? first + node.region : kNothing;
  };
  bool has_tried_yard = false;
  const auto goes_on = [&] {
    return (!std::exchange(has_tried_yard, true) && seed_yard(node)) || seed_stranded();
  };
  const double last_priority = most + Target{focus_}.distance_to(map_[node].point);
  while (settled_number() == kNothing && routes_.size() < limits::kMaxRouteNodes) {
    if (open_.empty() ? most < HUGE_VAL || !goes_on() : open_.top().priority > 2 * last_priority) break;
    settle_next();
  }
  const std::uint32_t number = settled_number();
  return number == kNothing || (most < HUGE_VAL && (routes_[number].cost > most || !routes_[number].reaches))
             ? kNothing
             : number;
}

}  // namespace jostle::detail
