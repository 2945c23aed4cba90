// The contact constraint of rigid bodies, solved by sequential impulses.
//
// A contact has one or two points. With λ their accumulated impulses, v their normal velocities, s their gaps
// over the duration of a substep, and K the matrix that turns λ into v, the new λ must make K λ at least q,
// where
//
//   speculative (s > 0)   q = K λ − v − s
//   soft (s ≤ 0)          q = (1 − c)(K λ − v) + min(−b s, 4 c K λ)
//   relax                 q = K λ − v − max(s, 0)
//
// These follow the crowd's formulas in contact_kernels.cpp. The two points are solved together, as a linear
// complementarity problem, since one after the other they would rock a box. Friction is one row halfway
// between them, limited by μ Σλ. Rolling resistance is one row on the relative spin, limited in the same way.

#include "world/solver/rigid_contact_kernels.hpp"

#include "world/narrow_phase/rigid_bodies.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/solver/rigid_contact_kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "world/solver/contact_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace jostle::detail::HWY_NAMESPACE {
namespace {

/// c and b above. The stiffness is b / c. A pile's slowest sway is damped in proportion to c − b, so stiffer
/// contacts let a large pyramid ring. Softer ones let a tall stack buckle.
constexpr double kPairCompliance = 0.03;
constexpr double kRigidBiasRate = 0.021;
/// The 4 above. The bias is limited to this many times what holds the load, so that an overlap never throws
/// bodies apart. At 1, the limit would take away the damping for half of each sway.
constexpr double kMostBiasInLoads = 4;
/// A wall is solved last and never yields, so its contacts can be far stiffer. They must sink less than the
/// tolerance.
constexpr double kWallCompliance = 0.002;
/// The share of the excess overlap that one step removes.
constexpr double kRigidPushOutRate = 0.4;
/// K is singular where nothing can turn. Its coupling is kept below this share of its diagonal.
constexpr double kMostCoupling = 0.999;

/// The settings, and what follows from them.
struct ContactTerms : RigidContactSettings {
  explicit ContactTerms(const RigidContactSettings& settings)
      : RigidContactSettings(settings),
        per_substep(1 / substep),
        bias_rate(kRigidBiasRate * step_ratio * step_ratio) {}

  double per_substep;
  double bias_rate;
};

/// One value for each point. The second is not used in a batch that has no second points.
struct WidePoints {
  Wide first;
  Wide second;
};

/// Solves the contacts in one window of a batch.
template <bool kTwoPoints>
class WideContacts {
 public:
  HWY_INLINE WideContacts(const ContactTerms& terms, RigidContactBatch& batch, LaneWindow window,
                          RigidMotions motions)
      : bodies_(motions, batch.a, batch.b, window), terms_(terms), batch_(batch), at_(window) {}

  HWY_INLINE void warm_start() {
    derive_masses();
    apply_normal(impulses(), bodies_.velocities);
    apply(tangent_row(), at_.load(batch_.tangent_impulse));
    if (batch_.resists_rolling) apply(WideRow::spin(), at_.load(batch_.rolling_impulse));
    at_.store(wide(0), batch_.total);
    bodies_.store_velocities();
  }

  HWY_INLINE void solve() {
    const WidePoints pushes = impulses_for({soft_change(0), kTwoPoints ? soft_change(1) : wide(0)});
    replace_impulses(pushes);
    solve_friction(sum(pushes));
    add_to_total(sum(pushes));
    bodies_.store_velocities();
  }

  HWY_INLINE void relax() {
    const Wide before = sum(impulses());
    WidePoints pushes = impulses_for({rigid_change(0), kTwoPoints ? rigid_change(1) : wide(0)});
    // A contact that is not pushing has nothing to take back, and must not brake a pair that will bounce.
    const auto was_pushing = before > wide(0);
    pushes = {hn::IfThenElseZero(was_pushing, pushes.first), hn::IfThenElseZero(was_pushing, pushes.second)};
    replace_impulses(pushes);
    solve_friction(sum(pushes));
    add_to_total(sum(pushes) - before);
    apply_normal(impulses_for({push_out(0), kTwoPoints ? push_out(1) : wide(0)}), bodies_.moved);
    bodies_.store_all();
  }

  /// The impulse is a single one, so it is not accumulated. It acts up to a substep before the surfaces meet,
  /// and keeps the energy of an elastic impact exactly. Returns whether any contact bounced.
  HWY_INLINE bool bounce() {
    const WidePoints pushes = impulses_for({bounce_change(0), kTwoPoints ? bounce_change(1) : wide(0)});
    apply_normal(pushes, bodies_.velocities);
    apply(tangent_row(),
          limited(hn::Neg(slip()) * at_.load(batch_.tangent_mass), at_.load(batch_.friction) * sum(pushes)));
    add_to_total(sum(pushes));
    bodies_.store_velocities();
    return any_of(sum(pushes) > wide(0));
  }

 private:
  [[nodiscard]] HWY_INLINE WideMobilities mobilities() const { return at_.mobilities(batch_.a, batch_.b); }
  [[nodiscard]] HWY_INLINE WideRow normal_row(std::size_t point) const {
    return {at_.load(batch_.normal), at_.load(batch_.points[point].levers)};
  }
  [[nodiscard]] HWY_INLINE WideRow tangent_row() const {
    return {perpendicular(at_.load(batch_.normal)), at_.load(batch_.tangent_levers)};
  }
  [[nodiscard]] HWY_INLINE WidePoints impulses() const {
    return {at_.load(batch_.points[0].impulse), kTwoPoints ? at_.load(batch_.points[1].impulse) : wide(0)};
  }
  [[nodiscard]] static HWY_INLINE Wide sum(const WidePoints& values) {
    return kTwoPoints ? values.first + values.second : values.first;
  }
  [[nodiscard]] HWY_INLINE double compliance() const {
    return batch_.is_on_ground ? kWallCompliance : kPairCompliance;
  }
  /// K λ at one point.
  [[nodiscard]] HWY_INLINE Wide load_at(std::size_t point) const {
    const Wide own = at_.load(batch_.points[point].response) * at_.load(batch_.points[point].impulse);
    return kTwoPoints ? own + at_.load(batch_.coupling) * at_.load(batch_.points[1 - point].impulse) : own;
  }
  /// The plane and the levers stay fixed through the step. That is exact for a rolling disc, which rotated
  /// arms are not.
  [[nodiscard]] HWY_INLINE Wide gap_now(std::size_t point) const {
    return at_.load(batch_.points[point].gap) + normal_row(point).of(bodies_.moved);
  }
  [[nodiscard]] HWY_INLINE Wide slip() const {
    return tangent_row().of(bodies_.velocities) - at_.load(batch_.surface_speed);
  }

  // These give q at one point.

  [[nodiscard]] HWY_INLINE Wide rigid_change(std::size_t point) const {
    return load_at(point) - normal_row(point).of(bodies_.velocities) -
           positive(gap_now(point) * wide(terms_.per_substep));
  }
  [[nodiscard]] HWY_INLINE Wide soft_change(std::size_t point) const {
    const Wide gap = gap_now(point) * wide(terms_.per_substep);
    const Wide load = load_at(point);
    const Wide stopping = load - normal_row(point).of(bodies_.velocities);
    const Wide bias = lesser(gap * wide(-terms_.bias_rate), load * wide(kMostBiasInLoads * compliance()));
    return hn::IfThenElse(gap > wide(0), stopping - gap, stopping * wide(1 - compliance()) + bias);
  }
  /// It is a distance, and its impulses move the bodies instead of speeding them up.
  [[nodiscard]] HWY_INLINE Wide push_out(std::size_t point) const {
    const Wide loaded_depth =
        positive(load_at(point)) * wide(compliance() / terms_.bias_rate * terms_.substep);
    return (gap_now(point) + loaded_depth) * wide(-kRigidPushOutRate * terms_.step_ratio);
  }
  [[nodiscard]] HWY_INLINE Wide bounce_change(std::size_t point) const {
    // The next substep adds gravity before it moves, so an impact is looked for a little further ahead.
    const Wide ahead = wide(terms_.least_bounce / kFineSubsteps);
    const Wide speed = hn::Neg(normal_row(point).of(bodies_.velocities));
    const auto hits = hn::And(speed > at_.load(batch_.least_bounce),
                              gap_now(point) <= (speed + ahead) * wide(terms_.substep));
    return hn::IfThenElse(hits, (wide(1) + at_.load(batch_.restitution)) * speed, wide(-RigidPoint::kAbsent));
  }

  /// The least λ for which K λ is at least q: that of both points, or else of the one that is enough.
  [[nodiscard]] HWY_INLINE WidePoints impulses_for(const WidePoints& q) const {
    const auto& [one, other] = batch_.points;
    const Wide first_alone = positive(q.first * at_.load(one.mass));
    if constexpr (!kTwoPoints) return {first_alone, wide(0)};
    const Wide coupling = at_.load(batch_.coupling);
    const Wide inverse = at_.load(batch_.inverse_determinant);
    const WidePoints both{(at_.load(other.response) * q.first - coupling * q.second) * inverse,
                          (at_.load(one.response) * q.second - coupling * q.first) * inverse};
    const auto both_push = hn::And(both.first > wide(0), both.second > wide(0));
    const auto first_is_enough = coupling * first_alone >= q.second;
    const Wide second_alone = positive(q.second * at_.load(other.mass));
    return {hn::IfThenElse(both_push, both.first, hn::IfThenElseZero(first_is_enough, first_alone)),
            hn::IfThenElse(both_push, both.second, hn::IfThenZeroElse(first_is_enough, second_alone))};
  }

  HWY_INLINE void apply(const WideRow& row, Wide impulse) {
    mobilities().apply(row, impulse, bodies_.velocities);
  }
  HWY_INLINE void apply_normal(const WidePoints& pushes, WideTwists& twists) const {
    if constexpr (!kTwoPoints) return mobilities().apply(normal_row(0), pushes.first, twists);
    const WideLevers one = at_.load(batch_.points[0].levers);
    const WideLevers other = at_.load(batch_.points[1].levers);
    mobilities().apply(
        at_.load(batch_.normal) * sum(pushes),
        {one.a * pushes.first + other.a * pushes.second, one.b * pushes.first + other.b * pushes.second},
        twists);
  }
  HWY_INLINE void replace_impulses(const WidePoints& pushes) {
    apply_normal({at_.change_to(pushes.first, batch_.points[0].impulse),
                  kTwoPoints ? at_.change_to(pushes.second, batch_.points[1].impulse) : wide(0)},
                 bodies_.velocities);
  }
  HWY_INLINE void add_to_total(Wide impulse) { at_.store(at_.load(batch_.total) + impulse, batch_.total); }

  HWY_INLINE void brake(const WideRow& row, Wide stopping, Wide most, FloatLanes& impulse) {
    apply(row, at_.change_to(limited(at_.load(impulse) - stopping, most), impulse));
  }
  HWY_INLINE void solve_friction(Wide pressing) {
    if (batch_.resists_rolling) {
      brake(WideRow::spin(), WideRow::spin().of(bodies_.velocities) * at_.load(batch_.rolling_mass),
            at_.load(batch_.rolling_arm) * pressing, batch_.rolling_impulse);
    }
    brake(tangent_row(), slip() * at_.load(batch_.tangent_mass), at_.load(batch_.friction) * pressing,
          batch_.tangent_impulse);
  }

  HWY_INLINE Wide derive_response(std::size_t point) {
    const Wide response = mobilities().response(normal_row(point), normal_row(point));
    at_.store(response, batch_.points[point].response);
    at_.store(mass_for(response), batch_.points[point].mass);
    return response;
  }
  HWY_INLINE void derive_masses() {
    [[maybe_unused]] const Wide first = derive_response(0);
    if constexpr (kTwoPoints) {
      const Wide diagonal = first * derive_response(1);
      const Wide coupling = hn::IfThenElseZero(at_.load(batch_.points[1].gap) < wide(RigidPoint::kAbsent),
                                               limited(mobilities().response(normal_row(0), normal_row(1)),
                                                       wide(kMostCoupling) * hn::Sqrt(diagonal)));
      at_.store(coupling, batch_.coupling);
      at_.store(hn::IfThenElseZero(diagonal > wide(0), wide(1) / (diagonal - coupling * coupling)),
                batch_.inverse_determinant);
    }
    at_.store(mobilities().effective_mass(tangent_row()), batch_.tangent_mass);
    if (batch_.resists_rolling) at_.store(mobilities().effective_mass(WideRow::spin()), batch_.rolling_mass);
    if (!batch_.bounces) return;
    // What the contact already holds back counts as gravity does, so that the bottom of a pile does not
    // bounce.
    const Wide held = (kTwoPoints ? greater(load_at(0), load_at(1)) : load_at(0)) * wide(2 * kFineSubsteps);
    at_.store(hn::IfThenElse(at_.load(batch_.restitution) > wide(0), greater(held, wide(terms_.least_bounce)),
                             wide(HUGE_VAL)),
              batch_.least_bounce);
  }

  WideBodies bodies_;
  const ContactTerms& terms_;
  RigidContactBatch& batch_;
  LaneWindow at_;
};

/// Calls `pass(WideContacts&)` for each window of a batch.
template <class Pass>
HWY_INLINE void for_each_window(const ContactTerms& terms, RigidContactBatch& batch, RigidMotions motions,
                                const Pass& pass) {
  for (std::size_t lane = 0; lane < batch.count; lane += kWidth) {
    if (batch.has_second_points) {
      WideContacts<true> contacts(terms, batch, {lane}, motions);
      pass(contacts);
    } else {
      WideContacts<false> contacts(terms, batch, {lane}, motions);
      pass(contacts);
    }
  }
}

/// Starts loading a later batch, as far as one like `batches[i]` is used. The processor does not foresee
/// reads that jump about in a batch.
HWY_INLINE void prefetch_after(std::span<const RigidContactBatch> batches, std::size_t i) {
  constexpr std::size_t kBatchesAhead = 2;
  constexpr std::size_t kOnePoint = offsetof(RigidContactBatch, points) + sizeof(RigidContactBatch::Point);
  const auto* later =
      reinterpret_cast<const char*>(&batches[std::min(i + kBatchesAhead, batches.size() - 1)]);
  for (std::size_t at = 0; at < kOnePoint; at += sizeof(FloatLanes)) prefetch(later + at);
  if (!batches[i].has_second_points) return;
  for (std::size_t at = kOnePoint; at < offsetof(RigidContactBatch, reduced_mass); at += sizeof(FloatLanes))
    prefetch(later + at);
}

HWY_INLINE void store_point(LaneWindow at, const WideQuad& point, Wide impulse,
                            RigidContactBatch::Point& to) {
  at.store(WideLevers{point.first, point.second}, to.levers);
  at.store(point.third, to.gap);
  at.store(impulse, to.impulse);
}

HWY_INLINE void fill_window(const RigidContacts& all, LaneWindow at, RigidContactBatch& batch) {
  const RigidContact* contacts = all.contacts.data();
  const CachedRigidContact* states = all.states.data();
  const std::uint32_t* places = &batch.places[at.first];
  const WideTag d;
  const WideQuad impulses = load_quads(d, [=](auto i) { return states[places[i]].impulses.normal.data(); });
  const WideQuad plane = load_quads(d, [=](auto i) { return &contacts[places[i]].manifold.normal.x; });
  at.store(WideVec2{plane.first, plane.second}, batch.normal);
  at.store(WideLevers{plane.third, plane.fourth}, batch.tangent_levers);
  at.store(impulses.third, batch.tangent_impulse);
  store_point(at, load_quads(d, [=](auto i) { return &contacts[places[i]].manifold.points[0].levers.a; }),
              impulses.first, batch.points[0]);
  if (batch.has_second_points) {
    store_point(at, load_quads(d, [=](auto i) { return &contacts[places[i]].manifold.points[1].levers.a; }),
                impulses.second, batch.points[1]);
  }
  const WideQuad material = load_quads(d, [=](auto i) { return &contacts[places[i]].material.friction; });
  at.store(material.first, batch.friction);
  at.store(material.second, batch.surface_speed);
  if (batch.bounces) at.store(material.third, batch.restitution);
  if (!batch.resists_rolling) return;
  at.store(material.fourth, batch.rolling_arm);
  at.store(impulses.fourth, batch.rolling_impulse);
}

/// Notes a batch's bodies, and which of its arrays it needs.
HWY_INLINE void survey(const RigidContacts& all, RigidContactBatch& batch) {
  bool has_second_points = false;
  float most_rolling = 0;
  float most_restitution = 0;
  for (std::size_t lane = 0; lane < kRigidBatchSize; ++lane) {
    const RigidContact& contact = all.contacts[batch.places[lane]];
    batch.a.number[lane] = all.pairs[batch.places[lane]].a;
    batch.b.number[lane] = all.pairs[batch.places[lane]].b;
    has_second_points |= contact.manifold.points[1].is_present();
    most_rolling = std::max(most_rolling, contact.material.rolling_arm);
    most_restitution = std::max(most_restitution, contact.material.restitution);
  }
  batch.has_second_points = has_second_points;
  batch.resists_rolling = most_rolling > 0;
  batch.bounces = most_restitution > 0;
  batch.is_on_ground = batch.a.number[0] == RigidBodies::kGround;
}

bool warm_start_rigid_contacts(const RigidContactSettings& settings, const RigidContacts& contacts,
                               const ConstraintColoring& coloring, std::size_t first_batch,
                               std::span<RigidContactBatch> batches, const RigidSolverBodies& bodies) {
  const ContactTerms terms(settings);
  constexpr std::size_t kBatchesAhead = 2;
  bool any_bounces = false;
  for (std::size_t i = 0; i < batches.size(); ++i) {
    for (const std::uint32_t place :
         coloring.lanes(first_batch + std::min(i + kBatchesAhead, batches.size() - 1))) {
      prefetch(&contacts.contacts[place]);
      prefetch(&contacts.states[place].impulses);
    }
    RigidContactBatch& batch = batches[i];
    batch.count = coloring.count(first_batch + i);
    batch.places = coloring.lanes(first_batch + i).data();
    survey(contacts, batch);
    prefetch_after(batches, i);
    for (LaneWindow at; at.first < batch.count; at.first += kWidth) {
      at.store(fill_ends(bodies, at, batch.a, batch.b), batch.reduced_mass);
      fill_window(contacts, at, batch);
    }
    for_each_window(terms, batch, bodies.motions, [](auto& window) HWY_ATTR { window.warm_start(); });
    any_bounces |= batch.bounces;
  }
  return any_bounces;
}

bool bounce_rigid_contacts(const RigidContactSettings& settings, std::span<RigidContactBatch> batches,
                           RigidMotions motions) {
  const ContactTerms terms(settings);
  bool bounced = false;
  for (RigidContactBatch& batch : batches) {
    if (batch.bounces)
      for_each_window(terms, batch, motions, [&](auto& window) HWY_ATTR { bounced |= window.bounce(); });
  }
  return bounced;
}

void solve_rigid_contacts(const RigidContactSettings& settings, std::span<RigidContactBatch> batches,
                          RigidMotions motions) {
  const ContactTerms terms(settings);
  for (std::size_t i = 0; i < batches.size(); ++i) {
    prefetch_after(batches, i);
    for_each_window(terms, batches[i], motions, [](auto& window) HWY_ATTR { window.solve(); });
  }
}

HWY_INLINE void store_impulses(const RigidContactBatch& batch, CachedRigidContact* states, float* totals) {
  for (LaneWindow at; at.first < batch.count; at.first += kWidth) {
    store_quads(
        WideTag(),
        {at.load(batch.points[0].impulse),
         batch.has_second_points ? at.load(batch.points[1].impulse) : wide(0), at.load(batch.tangent_impulse),
         batch.resists_rolling ? at.load(batch.rolling_impulse) : wide(0)},
        [&](auto lane) { return states[batch.places[at.first + lane]].impulses.normal.data(); });
  }
  for (std::size_t lane = 0; lane < batch.count; ++lane)
    totals[batch.places[lane]] = batch.total[lane] * batch.reduced_mass[lane];
}

void relax_rigid_contacts(const RigidContactSettings& settings, std::span<RigidContactBatch> batches,
                          RigidMotions motions, CachedRigidContact* states, float* totals) {
  const ContactTerms terms(settings);
  for (std::size_t i = 0; i < batches.size(); ++i) {
    prefetch_after(batches, i);
    for (const std::uint32_t place :
         std::span(batches[std::min(i + 1, batches.size() - 1)].places, kRigidBatchSize))
      prefetch(&states[place].impulses);
    for_each_window(terms, batches[i], motions, [](auto& window) HWY_ATTR { window.relax(); });
    store_impulses(batches[i], states, totals);
  }
}

}  // namespace
}  // namespace jostle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace jostle::detail {

HWY_EXPORT(warm_start_rigid_contacts);
HWY_EXPORT(bounce_rigid_contacts);
HWY_EXPORT(solve_rigid_contacts);
HWY_EXPORT(relax_rigid_contacts);

bool warm_start_rigid_contacts(const RigidContactSettings& settings, const RigidContacts& contacts,
                               const ConstraintColoring& coloring, std::size_t first_batch,
                               std::span<RigidContactBatch> batches, const RigidSolverBodies& bodies) {
  return HWY_DYNAMIC_DISPATCH(warm_start_rigid_contacts)(settings, contacts, coloring, first_batch, batches,
                                                         bodies);
}

bool bounce_rigid_contacts(const RigidContactSettings& settings, std::span<RigidContactBatch> batches,
                           RigidMotions motions) {
  return HWY_DYNAMIC_DISPATCH(bounce_rigid_contacts)(settings, batches, motions);
}

void solve_rigid_contacts(const RigidContactSettings& settings, std::span<RigidContactBatch> batches,
                          RigidMotions motions) {
  HWY_DYNAMIC_DISPATCH(solve_rigid_contacts)(settings, batches, motions);
}

void relax_rigid_contacts(const RigidContactSettings& settings, std::span<RigidContactBatch> batches,
                          RigidMotions motions, CachedRigidContact* states, float* totals) {
  HWY_DYNAMIC_DISPATCH(relax_rigid_contacts)(settings, batches, motions, states, totals);
}

}  // namespace jostle::detail
#endif
