#include "arrays.hpp"
#include "threads.hpp"

#include <numbers>
#include <numeric>

// Finds places for a crowd. Random tries give an even, patternless crowd, but jam when circles cover about
// half of the ground. A denser crowd takes random sites of a hexagonal lattice, which covers up to 90%.

namespace jostle::python {
namespace {

/// So many failed tries for one circle show that the ground is as good as full.
constexpr int kMostTries = 5'000;
/// Keeps neighbours on the lattice apart in spite of rounding.
constexpr double kLatticeSlack = 1 + 1e-6;
/// A lattice may have this many sites, and this many more for each circle, which bounds the time to fail.
constexpr double kMostSites = 1 << 24;
constexpr double kMostSitesPerCircle = 16;

struct Ground {
  const World& world;
  Aabb area;
  QueryFilter obstacles;

  /// Where the centre of a circle may be. It is inverted if the circle is too large.
  [[nodiscard]] Aabb room_for(double radius) const { return expanded(area, -radius); }
  [[nodiscard]] bool is_clear(Vec2 center, double radius) const {
    return room_for(radius).contains(center) &&
           world.query_shape(Circle{radius}, {center}, obstacles).empty();
  }
};

bool covers_more_than(const Aabb& area, Numbers radii) {
  const double squares = std::inner_product(radii.begin(), radii.end(), radii.begin(), 0.0);
  return std::numbers::pi * squares > area.size().x * area.size().y;
}

/// Returns how many found a place. The large go first, since the small can fill the gaps between them.
std::size_t scatter_by_tries(const Ground& ground, Numbers radii, Random& random, std::span<Vec2> places) {
  std::vector<std::size_t> rows(radii.size());
  std::iota(rows.begin(), rows.end(), std::size_t{0});
  std::ranges::stable_sort(rows, std::greater(), [&](std::size_t row) { return radii[row]; });
  HashGrid taken;
  SignalWatch signals;
  for (const std::size_t row : rows) {
    const Circle circle{radii[row]};
    for (int tries = 0;; ++tries) {
      if (tries == kMostTries) return taken.size();
      places[row] = random.point_in(ground.room_for(circle.radius));
      if (taken.overlapping(circle, {places[row]}).empty() && ground.is_clear(places[row], circle.radius))
        break;
    }
    taken.insert(circle, {places[row]});
    signals.poll();
  }
  return taken.size();
}

/// The clear sites of a lattice for circles of `radius`. None if it would have too many to try.
std::vector<Vec2> clear_sites(const Ground& ground, double radius, std::size_t circles) {
  const Vec2 pitch = Vec2{2, std::numbers::sqrt3} * (radius * kLatticeSlack);
  const Aabb room = ground.room_for(radius * kLatticeSlack);
  const double columns = std::floor(room.size().x / pitch.x) + 1;
  const double rows = std::floor(room.size().y / pitch.y) + 1;
  if (!(columns > 0 && rows > 0 &&
        columns * rows <= kMostSites + kMostSitesPerCircle * static_cast<double>(circles)))
    return {};
  std::vector<Vec2> sites;
  SignalWatch signals;
  for (std::int64_t row = 0; row < static_cast<std::int64_t>(rows); ++row, signals.poll()) {
    const double shift = row % 2 == 0 ? 0 : 0.5;
    for (std::int64_t column = 0; column < static_cast<std::int64_t>(columns); ++column) {
      const Vec2 site = room.min + Vec2{(static_cast<double>(column) + shift) * pitch.x,
                                        static_cast<double>(row) * pitch.y};
      if (ground.is_clear(site, radius)) sites.push_back(site);
    }
  }
  return sites;
}

/// Returns how many sites there are, and fills `places` if those are enough.
std::size_t scatter_on_lattice(const Ground& ground, Numbers radii, Random& random, std::span<Vec2> places) {
  std::vector<Vec2> sites = clear_sites(ground, std::ranges::max(radii), radii.size());
  if (sites.size() < places.size()) return sites.size();
  for (std::size_t row = 0; row < places.size(); ++row) {
    const auto offset = static_cast<std::size_t>(random.next() % (sites.size() - row));
    std::swap(sites[row], sites[row + offset]);
    places[row] = sites[row];
  }
  return sites.size();
}

LayerMask solid_to(const World& world, int layer) {
  LayerMask layers = LayerMask::none();
  for (int other = 0; other < kLayerCount; ++other) {
    if (world.rule(layer, other).solid) layers |= {other};
  }
  return layers;
}

/// Gives the places, and how many circles there was room for. The places count only if that is all of them.
nb::tuple scatter_circles(const World& world, Numbers radii, const Aabb& area, int layer,
                          std::uint64_t seed) {
  const NewArray<Vec2> out(radii.size(), "f8", 2);
  const std::size_t room = without_gil([&] {
    const Ground ground{world, area, {.layers = solid_to(world, layer)}};
    Random random(seed);
    const std::size_t placed =
        covers_more_than(area, radii) ? 0 : scatter_by_tries(ground, radii, random, out.items);
    return placed == radii.size() ? placed
                                  : std::max(placed, scatter_on_lattice(ground, radii, random, out.items));
  });
  return nb::make_tuple(out.array, room);
}

}  // namespace

void bind_scatter(nb::class_<World>& world) { world.def("scatter", &scatter_circles); }

}  // namespace jostle::python
