#include "world/continuous/simultaneous.hpp"

#include "world/continuous/impact_response.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// Finding a group's members takes time in the square of their number.
constexpr std::size_t kMostImpacts = 128;

JointImpact joint_impact(Vec2 closing, Vec2 speedup, Vec2 normal, double restitution, double friction) {
  return {.normal = normal,
          .closing = closing,
          .approach_speed = normal_response(closing, speedup, normal, restitution) / (1 + restitution),
          .restitution = restitution,
          .friction = friction};
}

}  // namespace

void SimultaneousImpacts::begin(double time) {
  time_ = time;
  members_.clear();
  pairs_.clear();
  walls_.clear();
}

std::uint32_t SimultaneousImpacts::join(std::uint32_t slot) {
  const auto number = static_cast<std::uint32_t>(std::ranges::find(members_, slot) - members_.begin());
  if (number == members_.size()) members_.push_back(slot);
  return number;
}

void SimultaneousImpacts::add(const SweptBodies& bodies, const OnPair& pair) {
  const auto [a, b] = pair.slots;
  const PairApproach& approach = pair.impact.approach;
  const double touching = tolerance(std::min(bodies.width(a), bodies.width(b)), bodies.start(a).position);
  if (std::abs(approach.time() - time_) > kSameMoment || approach.gap < -touching) return;
  pairs_.push_back(pair);
  join(a);
  join(b);
}

void SimultaneousImpacts::add(const SweptBodies& bodies, const OnWall& wall) {
  const double touching = tolerance(bodies.width(wall.slot), wall.impact.from);
  if (std::abs(wall.impact.time - time_) <= kSameMoment && wall.impact.wall.gap >= -touching)
    walls_.push_back(wall);
}

bool SimultaneousImpacts::has(std::uint32_t edge) const {
  return std::ranges::find(pairs_, edge, &OnPair::edge) != pairs_.end();
}

bool SimultaneousImpacts::is_too_large() const { return pairs_.size() + walls_.size() > kMostImpacts; }

bool SimultaneousImpacts::resolve(const SweptBodies& bodies) {
  if (pairs_.size() + walls_.size() < 2 || is_too_large()) return false;
  const auto terrain = static_cast<std::uint32_t>(members_.size());
  impacts_.clear();
  for (const auto& [edge, slots, impact] : pairs_) {
    const BodyTraits& a = bodies[slots[0]];
    const BodyTraits& b = bodies[slots[1]];
    impacts_.push_back(joint_impact(impact.approach.closing,
                                    speedup_at(bodies, a, time_) - speedup_at(bodies, b, time_),
                                    impact.approach.normal, impact.restitution, mixed_friction(a, b)));
    impacts_.back().members = {join(slots[0]), join(slots[1])};
    impacts_.back().inverse_masses = {a.rank <= b.rank ? a.inverse_mass : 0.0,
                                      b.rank <= a.rank ? b.inverse_mass : 0.0};
  }
  for (const auto& [slot, impact] : walls_) {
    const BodyTraits& body = bodies[slot];
    impacts_.push_back(
        joint_impact(bodies.last_leg(slot).velocity - surface_velocity(impact.surface, impact.wall.normal),
                     speedup_at(bodies, body, time_), impact.wall.normal, impact.restitution,
                     body.friction_root * impact.surface.friction_root));
    impacts_.back().members = {join(slot), terrain};
    impacts_.back().inverse_masses = {body.inverse_mass, 0};
  }
  JOSTLE_ASSERT(members_.size() == terrain);
  return solver_.solve(impacts_, terrain + 1);
}

Vec2 SimultaneousImpacts::change_by(std::size_t impact) const {
  return solver_.impulse(impact) * (impacts_[impact].inverse_masses[0] + impacts_[impact].inverse_masses[1]);
}

}  // namespace jostle::detail
