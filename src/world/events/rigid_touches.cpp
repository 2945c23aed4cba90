#include "world/events/rigid_touches.hpp"

#include "world/events/pair_events.hpp"
#include "world/narrow_phase/first_contact.hpp"
#include "world/narrow_phase/pair_approach.hpp"

namespace jostle::detail {
namespace {

/// A contact's nearest approach at the two ends of the step, and how it first closes.
struct GapHistory {
  double before = HUGE_VAL;
  double after = HUGE_VAL;
  double time = 1;
  double speed = 0;
};

Twist mean_twist(const RigidBody& body) { return {body.velocity + body.gain * kGravityInMean, body.spin}; }

GapHistory history_of(const RigidManifold& manifold, const RigidPair& pair, const RigidBodies& rigid,
                      const RigidSolution& solution, double near, double dt) {
  GapHistory history;
  for (const RigidPoint& point : std::span(manifold.points).first(manifold.count())) {
    const Vec2 normal = manifold.normal.widened();
    const double gap = point.gap;
    const double speed =
        -parting_of(normal, point.levers, mean_twist(rigid[pair.a]), mean_twist(rigid[pair.b]));
    const double time = gap <= near ? 0 : (speed * dt > gap ? gap / (speed * dt) : 1);
    if (time < history.time || (time == history.time && speed > history.speed)) {
      history.time = time;
      history.speed = speed;
    }
    history.before = std::min(history.before, gap);
    history.after = std::min(history.after,
                             gap + parting_of(normal, point.levers, solution.solved.moves[pair.a].widened(),
                                              solution.solved.moves[pair.b].widened()));
  }
  return history;
}

void mark_crushed(const SweptBodies& bodies, std::uint32_t a, std::uint32_t b, CollisionEvent& event) {
  if (!is_source(bodies[a], bodies[b])) std::swap(a, b);
  event.src_crushed = bodies[a].rank < bodies[b].rank && is_crushed(bodies, a, b, event.depth);
  event.dst_crushed = bodies[b].rank < bodies[a].rank && is_crushed(bodies, b, a, event.depth);
}

}  // namespace

const TouchingPairs& RigidTouches::list(const SweptBodies& bodies, const CandidatePairs& pairs,
                                        const RigidBodies& rigid, const RigidContacts& contacts,
                                        const RigidSolution& solution) {
  touching_.clear();
  const ContactDescriber describer{bodies.filter(), bodies.context()};
  for (const RigidContactSource& source : contacts.reporting) {
    const RigidPair& pair = contacts.pairs[source.contact];
    const double impulse = solution.normal_impulses[source.contact];
    const bool is_bent = source.a->is(flag::kDeflected) || source.b->is(flag::kDeflected);
    if (is_bent && impulse <= 0) continue;
    const GapHistory gaps = history_of(contacts.contacts[source.contact].manifold, pair, rigid, solution,
                                       source.tolerance, bodies.dt());
    const bool met = impulse > 0 || std::min(gaps.before, gaps.after) < 0;
    if (!met && gaps.before > source.tolerance) continue;
    const ContactPoint point{.normal = -source.normal,
                             .point = source.point,
                             .depth = reported_depth(source.time, gaps.before),
                             .time = gaps.time,
                             .approach_speed = gaps.speed,
                             .impulse = std::max(impulse, 0.0),
                             .part = source.part_b,
                             .other_part = source.part_a};
    const bool is_wall = pair.a == RigidBodies::kGround;
    TouchingPair touch = is_wall ? describer.of_static(*source.b, *source.a, point, source.cell)
                                 : describer.of_pair(*source.b, *source.a, point);
    touch.passing = !met && gaps.after > source.tolerance;
    if (!is_wall && impulse > 0) mark_crushed(bodies, rigid[pair.a].slot, rigid[pair.b].slot, touch.event);
    touching_.push_back(touch);
  }
  if (bodies.sweeps().deflected_groups != 0 && pairs.any_reports) add_bent_paths(bodies, pairs);
  return touching_;
}

/// A rigid contact takes a guest to go straight through the step, at the velocity of its last leg. One that
/// has bounced was never on the first part of that line, so its pairs are tested along the path that it
/// really took.
void RigidTouches::add_bent_paths(const SweptBodies& bodies, const CandidatePairs& pairs) {
  const ContactDescriber describer{bodies.filter(), bodies.context()};
  for (const ChunkPairs& chunk : pairs.chunks) {
    for (auto [a, b] : chunk.rigid_pairs) {
      if (((bodies[a].flags | bodies[b].flags) & flag::kDeflected) == 0 || !rule_in_step(bodies, a, b).report)
        continue;
      if (!is_source(bodies[a], bodies[b])) std::swap(a, b);
      if (const std::optional<ContactPoint> contact = first_contact(bodies, a, b, /*pressed=*/false))
        touching_.push_back(describer.of_pair(bodies[a], bodies[b], *contact));
    }
  }
}

}  // namespace jostle::detail
