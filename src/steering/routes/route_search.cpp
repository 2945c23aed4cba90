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
/// These are gaps to a target, in radii.
constexpr double kAlongside = 1.2;
constexpr double kHair = 0.1;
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

RouteSearch::RouteSearch(NavMap& map, std::shared_ptr<const RouteQuestion> question, const Torus& torus,
                         std::size_t expected_size)
    : map_(map), question_(std::move(question)), focus_(map.kind().to_map(question_->focus)) {
  tree_.radius = kSqueeze * question_->radius / map.kind().cell;
  tree_.nodes.reserve(expected_size);
  progress_.reserve(expected_size);
  std::vector<Vec2> shifts{{}};
  torus.for_each_neighbor([&](Vec2 shift) { shifts.push_back(shift); });
  const std::vector<Target>& targets = *question_->targets;
  tree_.ends.reserve(targets.size() * shifts.size());
  for (std::size_t source = 0; source < targets.size(); ++source) {
    if (is_lost(targets[source])) continue;
    const auto& [box, skin] = targets[source];
    for (const Vec2 shift : shifts)
      tree_.ends.push_back({{map.kind().to_map(translated(box, shift)), skin / map.kind().cell}, source});
  }
  for (std::uint32_t target = 0; target < tree_.ends.size(); ++target) seed(target);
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
  const auto first = static_cast<std::uint32_t>(size());
  const std::vector<Node>& nodes = map_[node.block].nodes;
  for (std::uint32_t region = 0; region < nodes.size(); ++region) {
    double weight = nodes[region].cost;
    if (question_->crowding) {
      const double jam = question_->crowding->jam_at(map_.kind().to_world(nodes[region].point));
      weight *= 1 + question_->crowding_cost * kJamStep * std::floor(jam / kJamStep);
    }
    tree_.nodes.push_back({.point = nodes[region].point, .ground_cost = nodes[region].cost});
    progress_.push_back({.node = {node.block, region}, .weight = static_cast<float>(weight)});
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
  const Target& own = tree_.ends[target].target;
  const Aabb box = expanded(own.box, own.skin + (own.is_point() && own.skin == 0 ? 0 : 2 * radius()));
  const BlockRange& domain = map_.domain();
  const BlockRange range = BlockRange{BlockPlace::of(box.min), BlockPlace::of(box.max)}.within(domain);
  if (range.area() > 0) {
    const bool is_point = own.is_point() && domain.contains(BlockPlace::of(own.box.min));
    if (is_point && seed_foothold(target) && own.skin < radius()) return;
    return range.for_each([&](BlockPlace place) { seed_block(target, place, /*is_on_rim=*/false); });
  }
  depends_on_all_ = true;
  const BlockRange inner = {domain.first + BlockPlace{1, 1}, domain.last + BlockPlace{-1, -1}};
  BlockRange::around(BlockPlace::of(map_.into_domain(box.center())), kRimReach)
      .within(domain)
      .for_each([&](BlockPlace place) {
        if (!inner.contains(place)) seed_block(target, place, /*is_on_rim=*/true);
      });
}

bool RouteSearch::seed_foothold(std::uint32_t target) {
  Target& own = tree_.ends[target].target;
  const Vec2 place = place_with_room(map_, own.box.min, radius());
  static_cast<void>(number_of({map_.divided(BlockPlace::of(place)).number, 0}));
  const std::optional<Foothold> foothold = map_.foothold(place, radius());
  if (!foothold || map_.nearness(place).clearance < kSqueeze * radius()) return false;
  own.box = {place, place};
  seed_at(target, foothold->node);
  return true;
}

void RouteSearch::seed_block(std::uint32_t target, BlockPlace place, bool is_on_rim) {
  const Target& own = tree_.ends[target].target;
  const Block& block = map_.divided(place);
  const std::uint32_t first = number_of({block.number, 0});
  for (std::uint32_t region = 0; region < block.nodes.size(); ++region) {
    const Node& node = block.nodes[region];
    const Vec2 nearest = own.nearest_to(node.point);
    const double distance = length(nearest - node.point);
    if (node.clearance < radius() ||
        distance * progress_[first + region].weight >= tree_[first + region].cost)
      continue;
    const auto short_by = [&](double gap) {
      return distance > gap ? nearest + (node.point - nearest) * (gap / distance) : node.point;
    };
    // From the rim, a way must not cross the costly ground inside.
    const float most_cost = is_on_rim ? node.cost : HUGE_VALF;
    // A target may be a wall itself. It is then enough to come up to it, with no other wall between.
    const bool sees =
        own.is_point() && own.skin == 0
            ? map_.sees(node.point, nearest, radius(), most_cost)
            : map_.sees(node.point, short_by(own.skin + kAlongside * radius()), radius(), most_cost) &&
                  map_.sees(node.point, short_by(own.skin + kHair * radius()), kHair * radius() / 4);
    if (sees) seed_at(target, {block.number, region});
  }
}

void RouteSearch::seed_at(std::uint32_t target, NodeId node) {
  const std::uint32_t number = number_of(node);
  NodeRoute& route = tree_.nodes[number];
  const double cost =
      length(tree_.ends[target].target.nearest_to(route.point) - route.point) * progress_[number].weight;
  if (cost >= route.cost) return;
  route.cost = cost;
  route.end = target;
  enqueue(number);
}

void RouteSearch::enqueue(std::uint32_t number) {
  open_.push({tree_[number].cost + Target{focus_}.distance_to(point_of(number)), arrivals_++, number});
}

bool RouteSearch::sees_corner(std::uint32_t number) {
  const NodeRoute& route = tree_[number];
  const Vec2 corner = tree_.corner_of(route, route.point);
  const double distance = length(corner - route.point);
  if (distance <= kSightTested) return map_.sees(route.point, corner, radius(), route.ground_cost);
  const Vec2 tested = route.point + (corner - route.point) * (kSightTested / distance);
  if (!map_.sees(route.point, tested, radius(), route.ground_cost)) return false;
  const BlockPlace place = BlockPlace::of(tested);
  if (!map_.domain().contains(place)) return true;
  const Block& block = map_.divided(place);
  const std::uint32_t first = first_number_in(block.number);
  const std::uint8_t region = block.cell(cell_holding(tested - place.corner())).region;
  if (first != kNothing && region != MapCell::kNoRegion) {
    const NodeRoute& witness = tree_[first + region];
    if (progress_[first + region].weight != progress_[number].weight) return false;
    if (is_settled(first + region) && witness.reaches == route.reaches && witness.corner == route.corner &&
        witness.end == route.end)
      return true;
  }
  return map_.sees(tested, corner, radius(), route.ground_cost);
}

void RouteSearch::keep_bends(std::uint32_t number) {
  NodeRoute& route = tree_.nodes[number];
  const NodeId next = progress_[route.next].node;
  const Link& link = *map_.passage(next, map_.links_of(next)[progress_[number].link], radius());
  std::array<Vec2, 4>& bends = tree_.bends.emplace_back();
  std::ranges::transform(link.bends, bends.rbegin(), [&](const std::array<float, 2>& bend) {
    return map_[next.block].place.corner() + Vec2{bend[0], bend[1]};
  });
  route.bends = static_cast<std::uint32_t>(tree_.bends.size() - 1);
}

void RouteSearch::settle_next() {
  const std::uint32_t number = open_.top().number;
  open_.pop();
  if (is_settled(number)) return;
  NodeRoute& route = tree_.nodes[number];
  Progress& progress = progress_[number];
  if (route.next != kNothing && route.corner != route.next && !sees_corner(number)) {
    route.corner = route.next;
    route.cost = tree_[route.next].cost + length(route.point - point_of(route.next)) * progress.weight;
  }
  if (progress.link != kNothing) keep_bends(number);
  progress.rank = settled_count_++;
  progress.root = route.next != kNothing ? progress_[route.next].root : number;
  const NodeId node = progress.node;
  const std::span links = map_.links_of(node);
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    if (map_.passage(node, links[i], radius()) != nullptr) offer(number, links[i], i);
  }
}

void RouteSearch::offer(std::uint32_t from, const Link& link, std::uint32_t link_number) {
  const std::uint32_t number = number_of({link.block, link.region});
  if (is_settled(number)) return;
  NodeRoute& route = tree_.nodes[number];
  const NodeRoute& before = tree_[from];
  const float weight = progress_[number].weight;
  const bool is_straight = link.straight_clearance >= radius();
  const bool keeps_corner = is_straight && weight == progress_[from].weight &&
                            (before.reaches != 0 || before.next != kNothing) &&
                            (before.corner == kNothing || progress_[before.corner].weight == weight);
  const std::uint32_t corner = keeps_corner ? before.corner : from;
  const Vec2 corner_point = keeps_corner ? tree_.corner_of(before, route.point) : before.point;
  const double cost = (corner == kNothing ? 0 : tree_[corner].cost) +
                      length(corner_point - route.point) * (weight + progress_[from].weight) / 2;
  if (cost >= route.cost) return;
  route = {route.point, cost, from, corner, before.end, kNothing, route.ground_cost, before.reaches};
  progress_[number].link = is_straight ? kNothing : link_number;
  enqueue(number);
}

void RouteSearch::enqueue_ring() {
  const Target& target = tree_.ends[stranded_target_].target;
  const BlockPlace middle = BlockPlace::of(map_.into_domain(target.box.center()));
  const auto enqueue_block = [&](BlockPlace place) {
    const Block& block = map_.divided(place);
    for (std::uint32_t region = 0; region < block.nodes.size(); ++region) {
      if (block.nodes[region].clearance >= radius())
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
  if (stranded_target_ != kNothing || tree_.ends.empty()) return !tree_.ends.empty();
  const auto nearest = std::ranges::min_element(
      tree_.ends, {}, [&](const RouteEnd& end) { return end.target.distance_to(focus_.center()); });
  stranded_target_ = static_cast<std::uint32_t>(nearest - tree_.ends.begin());
  return true;
}

/// A slight tilt settles ties alike, whichever way the node is found.
double RouteSearch::stranded_distance(Vec2 point) const {
  constexpr Vec2 kTilt{1e-7, 1.618e-7};
  const Vec2 offset = point - tree_.ends[stranded_target_].target.box.center();
  return length(offset) + dot(offset, kTilt);
}

void RouteSearch::seed_stranded_at(std::uint32_t number) {
  NodeRoute& route = tree_.nodes[number];
  route.cost = 0;
  route.end = stranded_target_;
  route.reaches = 0;
  enqueue(number);
}

bool RouteSearch::seed_yard(NodeId node) {
  constexpr std::size_t kLargestYard = 4096;
  if (!choose_stranded_target()) return false;
  std::vector<std::uint32_t> yard{number_of(node)};
  progress_[yard[0]].yard = yard[0];
  for (std::size_t i = 0; i < yard.size(); ++i) {
    if (yard.size() > kLargestYard) return false;
    const NodeId here = progress_[yard[i]].node;
    for (const Link& link : map_.links_of(here)) {
      if (map_.passage(here, link, radius()) == nullptr) continue;
      const std::uint32_t number = number_of({link.block, link.region});
      if (!is_settled(number) && std::exchange(progress_[number].yard, yard[0]) != yard[0])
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
  const Vec2 center = tree_.ends[stranded_target_].target.box.center();
  const double outside = length(map_.into_domain(center) - center);
  const auto [first, last] = map_.domain();
  const std::int64_t most_rings = std::max(last.column - first.column, last.row - first.row) + 1;
  while (size() < limits::kMaxRouteNodes) {
    while (!stranded_.empty() && is_settled(stranded_.top().number)) stranded_.pop();
    // No node of a later ring is nearer than this.
    const double beyond =
        length({outside, static_cast<double>(std::max<std::int64_t>(0, rings_ - 1)) * kBlockSide});
    if (rings_ > most_rings || (!stranded_.empty() && stranded_.top().priority <= beyond)) break;
    enqueue_ring();
  }
  if (stranded_.empty() || is_settled(stranded_.top().number)) return false;
  seed_stranded_at(stranded_.top().number);
  return true;
}

void RouteSearch::settle_first(std::uint32_t count) {
  while (settled_count_ < count && !open_.empty() && size() < limits::kMaxRouteNodes) settle_next();
}

std::uint32_t RouteSearch::settle(NodeId node, double most) {
  const auto settled_number = [&] {
    const std::uint32_t first = first_number_in(node.block);
    return first != kNothing && is_settled(first + node.region) ? first + node.region : kNothing;
  };
  bool has_tried_yard = false;
  const auto goes_on = [&] {
    return (!std::exchange(has_tried_yard, true) && seed_yard(node)) || seed_stranded();
  };
  const double last_priority = most + Target{focus_}.distance_to(map_[node].point);
  while (settled_number() == kNothing && size() < limits::kMaxRouteNodes) {
    if (open_.empty() ? most < HUGE_VAL || !goes_on() : open_.top().priority > 2 * last_priority) break;
    settle_next();
  }
  const std::uint32_t number = settled_number();
  return number == kNothing || (most < HUGE_VAL && (tree_[number].cost > most || tree_[number].reaches == 0))
             ? kNothing
             : number;
}

}  // namespace jostle::detail
