#include "world/character/surroundings.hpp"

#include "geometry/segment.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

const std::vector<Placing> kNothingShoved;

/// A corner that sticks out by a few roundings is no obstacle. Far from the origin rounding is coarse, so
/// that is also held to a share of the width.
constexpr double kGrazeInSlacks = 4;
constexpr double kMostGrazeShare = 0.125;

}  // namespace

std::optional<Block> first_crossed(std::span<const Wall> walls, Vec2 motion, double slack) {
  std::optional<Block> first;
  for (const Wall& wall : walls) {
    const double closing = dot(wall.normal, motion);
    const double gap = std::max(wall.gap, 0.0);
    if (closing - gap > slack && (!first || gap / closing < first->t)) first = {wall, gap / closing};
  }
  return first;
}

bool is_beyond(const BodyStore& bodies, const BodyTraits& body, Vec2 offset, double distance) {
  constexpr double kLongShare = 4;  // Of the distance. The circle describes a smaller body well enough.
  if (body.radius < kLongShare * distance || !body.is(flag::kShaped) || body.is(flag::kCompound))
    return false;
  const Hull hull = bodies.parts(body).first();
  const double far = distance + hull.radius + kNoiseShare * body.radius + coordinate_noise(offset);
  for (std::size_t i = 0; i < hull.normals.size(); ++i) {
    if (-dot(hull.normals[i], offset + hull.points[i]) > far) return true;
  }
  return false;
}

Surroundings::Surroundings(const CharacterWorld& world, std::uint32_t handle,
                           const std::vector<Placing>& shoved)
    : world_(world),
      shoved_(shoved),
      mover_(solid_mover(world.bodies, world.filter.layers, world.bodies.traits(handle))) {
  walls_.bind(world.terrain);
}

Surroundings::Surroundings(const CharacterWorld& world, std::uint32_t handle)
    : Surroundings(world, handle, kNothingShoved) {
  recall_last_move();
}

Surroundings Surroundings::for_probe(double radius) const {
  Surroundings probe(world_, body().handle, shoved_);
  for (const BodyId id : passed_) probe.pass(id);
  probe.mover_.parts = circle_hull(radius);
  return probe;
}

void Surroundings::recall_last_move() {
  const auto found = world_.characters.find(body().handle);
  if (found == world_.characters.end()) return;
  for (const BodyId id : found->second.passed) pass(id);
}

Stance Surroundings::last_stance() const {
  const auto found = world_.characters.find(body().handle);
  return found == world_.characters.end() ? stance_of({}) : found->second.stance;
}

void Surroundings::pass(BodyId id) {
  passed_.push_back(id);
  mover_.passed = passed_;
}

void Surroundings::keep_passing(std::size_t count) {
  passed_.resize(count);
  mover_.passed = passed_;
}

template <class Near>
std::span<const Obstacle> Surroundings::list_bodies(const Region& region, bool solid_only,
                                                    const Near& is_near) {
  const BodyStore& bodies = world_.bodies;
  bodies_.clear();
  const auto offer = [&](const BodyTraits& other, Vec2 offset) {
    if (other.handle == body().handle || (solid_only && !world_.filter.between(body(), other).solid)) return;
    // All the parts of a compound count, since a caller may move it back along its path.
    const std::uint32_t count = other.is(flag::kCompound) ? bodies.parts(other).size() : 1;
    for (std::uint32_t part = 0; part < count; ++part)
      bodies_.push_back(body_obstacle(bodies, other, offset, part));
  };
  world_.index.for_each_near(region, [&](const BodyTraits& other, Vec2 position, const Region& image) {
    if (is_near(other, position - image.origin) &&
        std::ranges::find(shoved_, other.handle, &Placing::handle) == shoved_.end())
      offer(other, position - image.origin);
  });
  for (const auto& [handle, position] : shoved_) {
    const BodyTraits& other = bodies.traits(handle);
    const Vec2 offset = world_.torus.shortest(position - region.origin);
    if ((region.layers & bit_of(other.layer)) != 0 && is_near(other, offset)) offer(other, offset);
  }
  return bodies_;
}

std::span<const Obstacle> Surroundings::bodies_in(const Region& region, bool solid_only) {
  return list_bodies(region, solid_only, [](const BodyTraits&, Vec2) { return true; });
}

/// In a crowd, the circles around the bodies rule out most of those that the index finds.
std::span<const Obstacle> Surroundings::solid_bodies_near(Vec2 from, Vec2 displacement) {
  const double touching = tolerance_at(from);
  const double reach = bounding_radius(mover_.parts) + 2 * touching + coordinate_noise(displacement);
  const auto is_near = [&](const BodyTraits& other, Vec2 offset) {
    return passes_within(displacement, offset, reach + (1 + kNoiseShare) * other.radius) &&
           !is_beyond(world_.bodies, other, offset, reach + taxicab_length(displacement));
  };
  return list_bodies({from, expanded(bounds(mover_.parts), touching), displacement, mover_.layers},
                     /*solid_only=*/true, is_near);
}

std::span<const Wall> Surroundings::walls(Vec2 from, Vec2 displacement) {
  return walls_.gather(mover_, from, displacement, tolerance_at(from), solid_bodies_near(from, displacement));
}

std::span<const Wall> Surroundings::all_walls(Vec2 from, Vec2 displacement) {
  return walls_.gather_all(mover_, from, displacement, tolerance_at(from),
                           solid_bodies_near(from, displacement));
}

std::optional<Block> Surroundings::first_block(Vec2 from, Vec2 displacement) {
  const double slack = slack_at(from);
  mover_.graze = std::min(kGrazeInSlacks * slack, kMostGrazeShare * mover_.width);
  const std::optional<Block> first = first_crossed(walls(from, displacement), displacement, slack);
  mover_.graze = 0;
  return first;
}

}  // namespace jostle::detail
