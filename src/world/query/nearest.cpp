#include "geometry/hull_pair.hpp"
#include "world/query/search.hpp"

#include <algorithm>

// The search takes all that lies within a reach of the point, and widens that reach until it has enough.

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

}  // namespace

void find_nearest(const WorldView& world, Vec2 point, const NearestOptions& options,
                  std::vector<Neighbor>& out) {
  const auto& [count, max_distance, filter] = options;
  if (count == 0) return;
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  const Vec2 period = world.torus.period();
  const double furthest =
      std::min(max_distance, period.x > 0 && period.y > 0 ? length(period) : 4 * limits::kMaxCoordinate);
  const double typical =
      world.index.typical_size() > 0 ? world.index.typical_size() : world.terrain.typical_size();
  // The reach doubles while the search is local, and then grows faster, to cross empty space in a few rounds.
  constexpr int kLocalRounds = 8;
  constexpr double kFarGrowth = 64;
  constexpr double kLeastReach = 1e-30;  // A reach of 0 would never grow.
  double reach = std::max(typical * std::sqrt(static_cast<double>(count)), kLeastReach);
  for (int round = 0;; ++round, reach *= round < kLocalRounds ? 2 : kFarGrowth) {
    out.erase(out.begin() + first, out.end());
    if (reach > furthest / 2) reach = furthest;
    collect_within(world, point, reach, count, filter, out);
    if (world.torus.wraps()) {
      std::sort(out.begin() + first, out.end(), [](const Neighbor& a, const Neighbor& b) {
        return std::pair(a.body.index, a.distance) < std::pair(b.body.index, b.distance);
      });
      out.erase(std::unique(out.begin() + first, out.end(),
                            [](const Neighbor& a, const Neighbor& b) { return a.body == b.body; }),
                out.end());
    }
    const auto found = static_cast<std::size_t>(out.end() - (out.begin() + first));
    if (found >= std::min(count, world.bodies.body_count()) || reach == furthest) break;
  }
  const auto end = out.begin() + first +
                   static_cast<std::ptrdiff_t>(std::min(count, out.size() - static_cast<std::size_t>(first)));
  std::partial_sort(out.begin() + first, end, out.end(), is_nearer);
  out.erase(end, out.end());
  std::for_each(out.begin() + first, out.end(),
                [&](Neighbor& one) { one.tag = world.bodies.record(one.body.index).tag; });
}

}  // namespace jostle::detail
