#include "world/character/senses.hpp"

#include "core/check.hpp"
#include "world/bodies/impulses.hpp"
#include "world/terrain/one_way.hpp"
#include "world/terrain/surface.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// The cosine between two normals that a round body finds at one seam: about 11°, within which the tolerance
/// reaches.
constexpr double kSeamCosine = 0.98;
/// A surface can bear a character if its normal points up by this much. An upright wall's does not, even
/// rounded.
constexpr double kLeastBearing = 1e-3;
/// The rounding of a unit vector's components.
constexpr double kNormalRounding = 1e-9;

/// The move holds pointers into the world, so the world refuses writes while one of these lives.
class RunningFilter {
 public:
  explicit RunningFilter(const CharacterWorld& world) : world_(world) { ++world_.running_filters; }
  RunningFilter(const RunningFilter&) = delete;
  RunningFilter& operator=(const RunningFilter&) = delete;
  ~RunningFilter() { --world_.running_filters; }

 private:
  const CharacterWorld& world_;
};

/// Beside a face, a round body is also within the tolerance of the next solid's corner, at a slight angle.
bool is_corner_beside_a_face(const Wall& wall, std::span<const Wall> walls) {
  return !is_on_face(wall.obstacle, wall.normal) && std::ranges::any_of(walls, [&](const Wall& other) {
    return dot(other.normal, wall.normal) > kSeamCosine && is_on_face(other.obstacle, other.normal);
  });
}

}  // namespace

Senses::Senses(Surroundings& around, const Stance& stance, const Filter& filter)
    : around_(around), world_(around.world()), stance_(stance), filter_(filter), up_(normalized(world_.up)) {}

double Senses::height_of(Vec2 point, Vec2 position) const {
  return dot(world_.torus.shortest(point - position), up_) + extent(around_.mover().parts, -up_);
}

MoveHit Senses::hit_on(const BodyTraits& owner, Vec2 normal, Vec2 point) const {
  return {.body = world_.bodies.id(owner.handle),
          .tag = world_.bodies.record(owner.handle).tag,
          .layer = static_cast<int>(owner.layer),
          .normal = normal + Vec2{},  // Turns -0 into 0.
          .side = side_of(normal, world_.up),
          .point = world_.torus.folded(point)};
}

Encounter Senses::describe(const Wall& wall, Vec2 from, Vec2 displacement) const {
  const Vec2 point = wall_point(around_.mover().parts, wall, displacement);
  MoveHit hit = hit_on(*wall.obstacle.owner, wall.normal, from + point);
  hit.cell = wall.obstacle.cell_at(point);
  hit.t = wall.t;
  hit.part = wall.obstacle.compound_part();
  return {hit, surface_of(hit, from + displacement * wall.t), std::max(0.0, -wall.gap),
          static_cast<int>(wall.mover_part)};
}

std::vector<Encounter> Senses::enclosures_at(Vec2 position, LayerBits layers) const {
  std::vector<Encounter> found;
  const Vec2 anchor = position + middle(around_.mover().parts);
  world_.terrain.for_each_enclosure(
      anchor, layers, [&](const BodyTraits& owner, const Outline& outline, Vec2 at) {
        if (world_.bodies.ignore_each_other(around_.body(), owner)) return;
        const Vec2 way = outline.way_to_border(at);
        found.push_back(
            {hit_on(owner, way == Vec2{} ? -up_ : -normalized(way), anchor), Surface::kWall, length(way)});
      });
  return found;
}

Surface Senses::surface_of(const MoveHit& hit, Vec2 position) const {
  if (stance_.top_down) return Surface::kWall;
  const double rise = -dot(hit.normal, up_);
  if (rise >= stance_.least_floor_rise || is_on_a_step(hit, position)) return Surface::kFloor;
  return -rise >= stance_.least_floor_rise ? Surface::kCeiling : Surface::kWall;
}

RiserProbe Senses::probe_at(const MoveHit& hit, Vec2 position) const {
  return {around_, stance_, position + world_.torus.shortest(hit.point - position), hit.normal};
}

/// A character that is partway up a step rests on something steep: a riser that leans, or an edge under a
/// round foot. That counts as floor, or it would slide back between two moves.
bool Senses::is_on_a_step(const MoveHit& hit, Vec2 position) const {
  if (stance_.step_height == 0 || dot(hit.normal, up_) > -kLeastBearing) return false;
  RiserProbe probe = probe_at(hit, position);
  const bool is_within_reach =
      height_of(hit.point, position) <= stance_.step_height + around_.tolerance_at(position);
  return (is_within_reach && probe.is_edge_of_a_floor()) || probe.foot_of_step().has_value();
}

std::optional<double> Senses::foot_of_step(const MoveHit& hit, Vec2 position) const {
  const std::optional<Vec2> foot = probe_at(hit, position).foot_of_step();
  return foot ? std::optional(height_of(*foot, position)) : std::nullopt;
}

bool Senses::ask(Encounter& encounter) {
  if (!filter_) return true;
  const RunningFilter running(world_);
  const MoveResponse response = filter_(encounter.hit);
  check_range("the filter's response", static_cast<int>(response), 0, static_cast<int>(MoveResponse::kPass));
  encounter.hit.response = response;
  if (response == MoveResponse::kPass) around_.pass(encounter.hit.body);
  return response != MoveResponse::kPass;
}

std::optional<Encounter> Senses::cast(Vec2 from, Vec2 displacement) {
  while (std::optional<Block> block = around_.first_block(from, displacement)) {
    block->wall.t = block->t;
    Encounter encounter = describe(block->wall, from, displacement);
    if (ask(encounter)) return encounter;
  }
  return std::nullopt;
}

std::vector<Encounter> Senses::touching(Vec2 position) {
  std::vector<Encounter> touched;
  const std::span walls = around_.walls(position, {});
  for (const Wall& wall : walls) {
    if (is_corner_beside_a_face(wall, walls)) continue;
    touched.push_back(describe(wall, position, {}));
    if (!ask(touched.back())) return touching(position);  // It may have hidden others.
  }
  return touched;
}

void Senses::ask_about_overlaps(Vec2 position) {
  if (!filter_) return;
  std::vector<Encounter> overlaps = enclosures_at(position, around_.mover().layers);
  for (const Wall& wall : around_.all_walls(position, {})) {
    if (wall.gap < -around_.slack_at(position)) overlaps.push_back(describe(wall, position, {}));
  }
  for (Encounter& overlap : overlaps) {
    if (std::ranges::find(around_.passed(), overlap.hit.body) == around_.passed().end()) ask(overlap);
  }
}

std::optional<Encounter> Senses::floor_among(const std::vector<Encounter>& touched) const {
  std::optional<Encounter> floor;
  std::array<bool, 2> propped{};
  for (const Encounter& one : touched) {
    const double rise = -dot(one.hit.normal, up_);
    if (one.surface == Surface::kFloor && (!floor || rise > -dot(floor->hit.normal, up_))) floor = one;
    if (rise > -kNormalRounding) propped[cross(up_, one.hit.normal) > 0 ? 1 : 0] = true;
  }
  if (floor || stance_.top_down || !propped[0] || !propped[1]) return floor;
  // Between two walls that narrow downwards it can fall no further, and must be able to jump out.
  const auto steep = std::ranges::find_if(
      touched, [&](const Encounter& one) { return dot(one.hit.normal, up_) < -kLeastBearing; });
  if (steep == touched.end()) return std::nullopt;
  floor = *steep;
  floor->hit.normal = Vec2{} - up_;
  floor->hit.side = Side::kBottom;
  return floor;
}

std::optional<Encounter> Senses::floor_at(Vec2 position) {
  return stance_.top_down ? std::nullopt : floor_among(touching(position));
}

Footing Senses::footing_at(Vec2 position) {
  const std::vector<Encounter> touched = touching(position);
  Footing footing;
  for (const Encounter& one : touched) {
    footing.on_ceiling |= one.surface == Surface::kCeiling;
    if (one.surface == Surface::kWall && !std::exchange(footing.on_wall, true))
      footing.wall_normal = Vec2{} - one.hit.normal;
    footing.crushed |= one.depth > around_.tolerance_at(position) &&
                       pushes_characters(world_, world_.bodies.traits(one.hit.body.index));
  }
  if (const std::optional<Encounter> floor = floor_among(touched)) {
    footing.on_floor = true;
    footing.floor = floor->hit.body;
    footing.floor_normal = Vec2{} - floor->hit.normal;
    footing.floor_velocity =
        belt_velocity(world_, floor->hit) +
        velocity_at(world_.bodies, world_.torus, floor->hit.body.index, floor->hit.point);
  }
  return footing;
}

Vec2 belt_velocity(const CharacterWorld& world, const MoveHit& hit) {
  const TileGrid* grid = hit.cell ? world.terrain.tiles(hit.body.index) : nullptr;
  return surface_velocity(surface_of(world.bodies, world.bodies.traits(hit.body.index), grid, hit.cell),
                          hit.normal);
}

std::optional<Encounter> floor_of(const CharacterWorld& world, std::uint32_t handle) {
  const Senses::Filter no_filter;
  Surroundings around(world, handle);
  const Stance stance = around.last_stance();
  return Senses(around, stance, no_filter).floor_at(world.bodies.motion(handle).position);
}

Footing footing_of(const CharacterWorld& world, std::uint32_t handle) {
  const Senses::Filter no_filter;
  Surroundings around(world, handle);
  const Stance stance = around.last_stance();
  return Senses(around, stance, no_filter).footing_at(world.bodies.motion(handle).position);
}

}  // namespace jostle::detail
