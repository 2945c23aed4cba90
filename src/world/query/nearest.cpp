#include "geometry/hull_pair.hpp"
#include "world/query/search.hpp"

#include <algorithm>

// The search takes all that lies within a reach of the point, and widens that reach until it has enough. If
// such searches keep having to go far, a tree takes over.

namespace jostle::detail {
namespace {

double distance_to(const BodyStore& bodies, const BodyTraits& body, Vec2 offset) {
  if (!body.is(flag::kShaped)) return std::max(0.0, length(offset) - body.radius);
  return std::max(0.0, separation(circle_hull(0), bodies.parts(body), offset).gap);
}

bool is_nearer(const Neighbor& a, const Neighbor& b) {
  return std::pair(a.distance, a.body.index) < std::pair(b.distance, b.body.index);
}

/// Appends the `count` nearest bodies within `reach` and perhaps others, in no order and, in a wrapping
/// world, perhaps more than once.
void collect_within(const WorldView& world, Vec2 point, double reach, std::size_t count,
                    const QueryFilter& filter, std::vector<Neighbor>& out) {
  const std::size_t first = out.size();
  double furthest = reach;
  const auto offer = [&](const BodyTraits& body, Vec2 offset) {
    const double distance = distance_to(world.bodies, body, offset);
    if (distance > furthest) return;
    const BodyId id = world.bodies.id(body.handle);
    if (id != filter.ignore) out.push_back({id, 0, distance});
    // A reach that has come upon a crowd need not take it all in. It is trimmed at this many times the count.
    constexpr std::size_t kTrimAt = 4;
    if ((out.size() - first) / kTrimAt <= count || world.torus.wraps()) return;
    std::nth_element(&out[first], &out[first + count - 1], out.data() + out.size(), is_nearer);
    out.resize(first + count);
    furthest = out.back().distance;
  };
  const Region region = region_around(world.torus.folded(point), reach, {}, filter.layers.bits());
  world.index.for_each_near(region, [&](const BodyTraits& body, Vec2 position, const Region& image) {
    offer(body, position - image.origin);
  });
  world.terrain.for_each_body(region, offer);
}

void keep_nearest_images(std::ptrdiff_t first, std::vector<Neighbor>& out) {
  std::sort(out.begin() + first, out.end(), [](const Neighbor& a, const Neighbor& b) {
    return std::pair(a.body.index, a.distance) < std::pair(b.body.index, b.distance);
  });
  out.erase(std::unique(out.begin() + first, out.end(),
                        [](const Neighbor& a, const Neighbor& b) { return a.body == b.body; }),
            out.end());
}

/// Appends the nearest bodies, in no order.
void collect_from_tree(const BodyStore& bodies, const NearestTree& tree, Vec2 point,
                       const NearestOptions& options, std::vector<Neighbor>& out) {
  // It covers the rounding of a distance.
  constexpr double kWidened = 1 + 1e-9;
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  double furthest = options.max_distance;
  const auto is_in_reach = [&](double squared, double radius) {
    return squared <= (furthest + radius) * (furthest + radius) * kWidened;
  };
  const auto offer = [&](const NearestTree::Item& item) {
    if (!is_in_reach(length_squared(item.point - point), item.radius) || bodies.is_vacant(item.label)) return;
    const BodyTraits& body = bodies.traits(item.label);
    if ((bit_of(body.layer) & options.filter.layers.bits()) == 0 || body.is(flag::kInert | flag::kTerrain))
      return;
    const Neighbor found{bodies.id(item.label), 0, distance_to(bodies, body, item.point - point)};
    if (found.distance > furthest || found.body == options.filter.ignore) return;
    out.push_back(found);
    std::push_heap(out.begin() + first, out.end(), is_nearer);
    if (out.size() - static_cast<std::size_t>(first) > options.count) {
      std::pop_heap(out.begin() + first, out.end(), is_nearer);
      out.pop_back();
    }
    if (out.size() - static_cast<std::size_t>(first) == options.count) furthest = out.begin()[first].distance;
  };
  tree.search(
      point,
      [&](const NearestTree::Summary& node, double squared) {
        return is_in_reach(squared, node.most_radius);
      },
      [&](std::span<const NearestTree::Item> items) { std::ranges::for_each(items, offer); });
}

/// Appends at least the nearest bodies, each once and in no order.
void collect_nearest(const WorldView& world, Vec2 point, const NearestOptions& options,
                     std::vector<Neighbor>& out) {
  const auto& [count, max_distance, filter] = options;
  const NearestTrees& trees = world.index.nearest_trees();
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  const Vec2 period = world.torus.period();
  const double furthest =
      std::min(max_distance, period.x > 0 && period.y > 0 ? length(period) : 4 * limits::kMaxCoordinate);
  const double typical =
      world.index.typical_size() > 0 ? world.index.typical_size() : world.terrain.typical_size();
  // The reach doubles while the search is local, and then grows faster, to cross empty space in a few rounds.
  constexpr int kLocalRounds = 8;
  constexpr int kNearRounds = 3;  // A search that ends within these would gain little from a tree.
  constexpr double kFarGrowth = 64;
  constexpr double kLeastReach = 1e-30;  // A reach of 0 would never grow.
  double reach = std::max(typical * std::sqrt(static_cast<double>(count)), kLeastReach);
  for (int round = 0;; ++round, reach *= round < kLocalRounds ? 2 : kFarGrowth) {
    out.erase(out.begin() + first, out.end());
    if (const std::shared_ptr tree = round == 1 && !world.torus.wraps()
                                         ? trees.find(filter.layers.bits(), world.terrain.bodies_revision())
                                         : nullptr)
      return collect_from_tree(world.bodies, *tree, point, options, out);
    if (reach > furthest / 2) reach = furthest;
    collect_within(world, point, reach, count, filter, out);
    if (world.torus.wraps()) keep_nearest_images(first, out);
    const auto found = static_cast<std::size_t>(out.end() - (out.begin() + first));
    if (found < std::min(count, world.bodies.body_count()) && reach < furthest) continue;
    const double cells_across = 2 * reach / typical;
    if (round >= kNearRounds && !world.torus.wraps())
      trees.note_work(world.bodies, filter.layers.bits(),
                      std::min(static_cast<double>(world.bodies.body_count()), cells_across * cells_across));
    return;
  }
}

}  // namespace

void find_nearest(const WorldView& world, Vec2 point, const NearestOptions& options,
                  std::vector<Neighbor>& out) {
  const std::size_t count = options.count;
  if (count == 0) return;
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  collect_nearest(world, point, options, out);
  const auto end = out.begin() + first +
                   static_cast<std::ptrdiff_t>(std::min(count, out.size() - static_cast<std::size_t>(first)));
  std::partial_sort(out.begin() + first, end, out.end(), is_nearer);
  out.erase(end, out.end());
  std::for_each(out.begin() + first, out.end(),
                [&](Neighbor& one) { one.tag = world.bodies.record(one.body.index).tag; });
}

}  // namespace jostle::detail
