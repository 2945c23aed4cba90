#include "steering/atlas.hpp"

namespace jostle::detail {
namespace {

constexpr Aabb kWholePlane{{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
/// Past this many maps, those that no route uses are dropped.
constexpr std::size_t kMapsKept = 8;

void grow(std::optional<Aabb>& bounds, const Aabb& box) { bounds = bounds ? merged(*bounds, box) : box; }

}  // namespace

void Atlas::forget() noexcept {
  by_route_.clear();
  maps_.clear();
  bookmark_ = {};
}

bool Atlas::list_changes(const Terrain& terrain, std::span<const Door> doors) {
  changes_.clear();
  if (!std::ranges::equal(doors, doors_)) {
    const auto add_missing = [&](std::span<const Door> from, std::span<const Door> in) {
      for (const Door& door : from) {
        const auto found = std::ranges::lower_bound(in, door.handle, {}, &Door::handle);
        if (found == in.end() || *found != door) changes_.push_back(door.box);
      }
    };
    add_missing(doors, doors_);
    add_missing(doors_, doors);
    doors_.assign(doors.begin(), doors.end());
  }
  return terrain.journal().read(std::exchange(bookmark_, terrain.journal().end()),
                                [&](const Aabb& box) { changes_.push_back(box); });
}

void Atlas::measure_scenery() {
  bounds_ = scenery_.terrain->bounds();
  for (const Door& door : doors_) grow(bounds_, door.box);
  if (scenery_.torus.wraps()) grow(bounds_, scenery_.torus.domain());
  const Aabb& room = scenery_.terrain->room();
  if (scenery_.terrain->edges() == kNothing) return;
  // Along an axis without solid edges, the room is infinite.
  Aabb box = bounds_.value_or(Aabb{});
  for (double Vec2::*const axis : {&Vec2::x, &Vec2::y}) {
    if (!std::isfinite(room.min.*axis)) continue;
    box.min.*axis = room.min.*axis;
    box.max.*axis = room.max.*axis;
  }
  bounds_ = box;
}

void Atlas::follow(const Terrain& terrain, const Torus& torus, const RuleTable& rules,
                   std::span<const Door> doors, const GroundCosts& costs) {
  std::array<LayerBits, kLayerCount> walls{};
  for (int layer = 0; layer < kLayerCount; ++layer)
    walls[static_cast<std::size_t>(layer)] = rules.solid(layer);
  const MapKind tiles = map_kind_for(1, terrain.first_tiles() != nullptr ? 1 : 0, terrain.first_tiles());
  if (tiles != tiles_ || torus.domain() != scenery_.torus.domain() ||
      torus.period() != scenery_.torus.period())
    forget();
  if (walls != walls_of_layer_) by_route_.clear();
  const bool is_listed = list_changes(terrain, doors) && costs == scenery_.costs;
  // A change in a wrapping world shows in its images too.
  if (!is_listed || (torus.wraps() && !changes_.empty())) changes_.assign(1, kWholePlane);
  scenery_ = {&terrain, torus, doors_, costs};
  walls_of_layer_ = walls;
  tiles_ = tiles;
  if (maps_.size() > kMapsKept) {
    std::erase_if(maps_, [&](const std::unique_ptr<NavMap>& map) {
      return std::ranges::find(by_route_, map.get(), &OfRoute::map) == by_route_.end();
    });
  }
  if (changes_.empty()) return;
  measure_scenery();
  for (const std::unique_ptr<NavMap>& map : maps_) repair(*map);
}

void Atlas::repair(NavMap& map) {
  const BlockRange old_domain = map.domain();
  map.set_bounds(bounds_);
  changed_blocks_.clear();
  for (const Aabb& box : changes_) map.check(box, changed_blocks_);
  for (OfRoute& route : by_route_) {
    if (route.map != &map || !route.search) continue;
    if (map.domain() != old_domain || std::ranges::any_of(changed_blocks_, [&](BlockPlace place) {
          return route.search->depends_on(place);
        }))
      route.drop_search();
  }
}

NavMap& Atlas::map_for(double radius, std::uint32_t layer) {
  const MapKind kind = map_kind_for(radius, walls_of_layer_[layer], scenery_.terrain->first_tiles());
  const auto found = std::ranges::find_if(maps_, [&](const auto& map) { return map->kind() == kind; });
  if (found != maps_.end()) return **found;
  NavMap& map = *maps_.emplace_back(std::make_unique<NavMap>(kind, scenery_));
  map.set_bounds(bounds_);
  return map;
}

Atlas::OfRoute& Atlas::refresh(std::uint32_t number, const Route& route) {
  if (by_route_.size() <= number) by_route_.resize(number + 1);
  OfRoute& own = by_route_[number];
  if (own.question == route.question) return own;
  own.drop_search();
  own.map = &map_for(route.question->radius, route.layer);
  own.question = route.question;
  return own;
}

RouteSearch& Atlas::search_for(std::uint32_t number, const Route& route) {
  OfRoute& own = refresh(number, route);
  if (!own.search)
    own.search = std::make_shared<RouteSearch>(*own.map, route.question, scenery_.torus, own.last_size);
  return *own.search;
}

}  // namespace jostle::detail
