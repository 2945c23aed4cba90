#include "world/character/move_log.hpp"

#include <algorithm>

namespace jostle::detail {

void MoveLog::go(Vec2 displacement, double share) {
  const Mark next{within_limits(position() + displacement), marks_.back().t + (1 - marks_.back().t) * share};
  if (next.position != position() || next.t != marks_.back().t) marks_.push_back(next);
}

void MoveLog::meet(Encounter encounter) {
  encounter.hit.t = marks_.back().t;
  add(encounter);
}

void MoveLog::add(const Encounter& encounter) {
  constexpr double kSameSurface = 1 - 1e-9;  // The cosine between two normals that differ only by rounding.
  const MoveHit& hit = encounter.hit;
  const auto repeats = [&](const Encounter& earlier) {
    return earlier.hit.body == hit.body && earlier.hit.response == hit.response &&
           (hit.response == MoveResponse::kPass || dot(earlier.hit.normal, hit.normal) > kSameSurface);
  };
  if (hit.response == MoveResponse::kBounce || std::ranges::none_of(encounters_, repeats))
    encounters_.push_back(encounter);
}

void MoveLog::add_passes(Surroundings& around, const Senses& senses, Mark from, Mark to) {
  const CharacterWorld& world = around.world();
  const BodyTraits& body = around.body();
  const auto add_if_passed = [&](Encounter encounter) {
    const BodyTraits& other = world.bodies.traits(encounter.hit.body.index);
    const Rule rule = world.filter.between(body, other);
    if (rule.solid && world.bodies.one_way(other)) return;
    if (rule.solid ? std::ranges::find(around.passed(), encounter.hit.body) == around.passed().end()
                   : !rule.report)
      return;
    encounter.hit.t = from.t + encounter.hit.t * (to.t - from.t);
    encounter.hit.response = MoveResponse::kPass;
    add(encounter);
  };
  Mover sensor = solid_mover(world.bodies, world.filter.layers, body);
  const LayerBits reporting = world.filter.layers.report(body.layer);
  sensor.layers = around.passed().empty() ? reporting & ~sensor.layers : reporting | sensor.layers;
  sensor.one_ways = OneWays::kAlways;
  // A follower is a sensor on any layer.
  const LayerBits moving_layers =
      world.filter.followers.ties().empty() ? sensor.layers : sensor.layers | reporting;
  if (moving_layers == 0) return;

  const Vec2 displacement = to.position - from.position;
  const std::span bodies =
      around.bodies_in({from.position, bounds(sensor.parts), displacement, moving_layers},
                       /*solid_only=*/false);
  for (const Encounter& enclosure : senses.enclosures_at(from.position, sensor.layers))
    add_if_passed(enclosure);
  for (const Wall& wall : around.wall_set().gather_all(sensor, from.position, displacement, 0, bodies)) {
    if (wall.hit) add_if_passed(senses.describe(wall, from.position, displacement));
  }
}

std::vector<Encounter> MoveLog::finish(Surroundings& around, const Senses& senses) {
  if (marks_.size() == 1) marks_.push_back(marks_.back());
  for (std::size_t i = 1; i < marks_.size(); ++i) add_passes(around, senses, marks_[i - 1], marks_[i]);
  std::ranges::stable_sort(encounters_, {}, [](const Encounter& one) { return one.hit.t; });
  return std::move(encounters_);
}

}  // namespace jostle::detail
