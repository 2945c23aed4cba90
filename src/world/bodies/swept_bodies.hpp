#pragma once

#include "world/bodies/collision_filter.hpp"
#include "world/bodies/step_context.hpp"
#include "world/bodies/sweeps.hpp"

namespace jostle::detail {

/// The arrays that the SIMD kernels read, by slot.
struct BodyColumns {
  const BodyTraits* traits = nullptr;
  const Motion* starts = nullptr;
  const Motion* ends = nullptr;  ///< Valid once the integrator has run.
  double dt = 0;
  Vec2 gravity_gain;  ///< Of a dynamic body with no gravity scale.
};

/// The moving bodies during a step, by slot, with their sweeps. It is a view, and is valid from the broad
/// phase to the end of the step. A stage that takes it as `const` changes no body.
class SweptBodies {
 public:
  SweptBodies(BodyStore& store, Sweeps& sweeps, const CollisionFilter& filter, const StepContext& context)
      : traits_(store.moving.traits.data()),
        starts_(sweeps.starts.data()),
        ends_(store.moving.motions.data()),
        store_(store),
        sweeps_(sweeps),
        filter_(filter),
        context_(context) {
    JOSTLE_ASSERT(sweeps.starts.size() == store.moving.size());
  }

  [[nodiscard]] const StepContext& context() const { return context_; }
  [[nodiscard]] double dt() const { return context_.dt; }
  [[nodiscard]] const Torus& torus() const { return context_.torus; }
  [[nodiscard]] const BodyStore& store() const { return store_; }
  [[nodiscard]] const CollisionFilter& filter() const { return filter_; }
  [[nodiscard]] const RuleTable& layers() const { return filter_.layers; }
  [[nodiscard]] const Sweeps& sweeps() const { return sweeps_; }
  [[nodiscard]] const Census& census() const { return sweeps_.census; }
  [[nodiscard]] BodyColumns columns() const {
    return {traits_, starts_, ends_, context_.dt, context_.gravity * context_.dt};
  }

  [[nodiscard]] std::uint32_t size() const { return store_.moving.size(); }
  [[nodiscard]] const BodyTraits& operator[](std::uint32_t slot) const {
    JOSTLE_ASSERT(slot < size());
    return traits_[slot];
  }
  [[nodiscard]] const Motion& start(std::uint32_t slot) const { return starts_[slot]; }
  /// Where the body is at the end of the step. It is valid once the integrator has run.
  [[nodiscard]] const Motion& end(std::uint32_t slot) const { return ends_[slot]; }
  [[nodiscard]] std::uint32_t old_slot(std::uint32_t slot) const { return sweeps_.old_slots[slot]; }
  [[nodiscard]] Parts parts(std::uint32_t slot) const { return store_.parts(traits_[slot]); }
  [[nodiscard]] double width(std::uint32_t slot) const { return store_.width(traits_[slot]); }
  [[nodiscard]] Vec2 gravity_gain(const BodyTraits& body) const {
    return context_.gravity_gain(store_, body);
  }

  /// The leg that a body is on, before the solver has pushed it.
  [[nodiscard]] Leg last_leg(std::uint32_t slot) const {
    if (traits_[slot].is(flag::kDeflected)) return sweeps_.paths.last(slot);
    return {0, starts_[slot].position, starts_[slot].velocity};
  }
  [[nodiscard]] Leg first_leg(std::uint32_t slot) const {
    return traits_[slot].is(flag::kDeflected) ? sweeps_.paths.first(slot) : last_leg(slot);
  }
  /// How far a leg leads from its start to the end of the step.
  [[nodiscard]] Vec2 rest_of(const Leg& leg) const { return leg.velocity * ((1 - leg.time) * context_.dt); }

  /// Calls `task(const Chunk&)` for every chunk, in parallel.
  template <class Task>
  void for_each_chunk(const Task& task) const {
    detail::for_each_chunk(context_, size(), task);
  }
  [[nodiscard]] std::size_t chunk_count() const { return detail::chunk_count(size()); }

  // Writes.

  /// The flags share a word with the layer and the rank. So a parallel loop that calls this must not read the
  /// traits of another chunk's bodies.
  void set_flag(std::uint32_t slot, unsigned bits, bool on = true) { traits_[slot].set(bits, on); }
  [[nodiscard]] Motion* writable_ends() { return ends_; }

  /// Call before the first `deflect` of a step.
  void make_room_for_paths() { sweeps_.paths.make_room(size()); }
  /// Puts a body on a new leg.
  void deflect(std::uint32_t slot, const Leg& leg) {
    begin_path(slot);
    sweeps_.deflected_groups |= group_bit(group_of(traits_[slot]));
    sweeps_.paths.append(slot, leg);
    starts_[slot] = {leg.start - leg.velocity * (leg.time * context_.dt), leg.velocity};
  }
  /// Changes a rigid body's velocities for the whole step, since its path has no legs.
  void kick(std::uint32_t slot, Vec2 change, double angular_change) {
    const BodyTraits& body = traits_[slot];
    JOSTLE_ASSERT(body.is(flag::kRigid));
    starts_[slot].velocity = within_limits(starts_[slot].velocity + change);
    if (angular_change != 0)
      store_.set_angular_velocity(body,
                                  within_limits(store_.rigid_state(body).angular_velocity + angular_change));
  }
  /// Gives a follower the bends in the path of its deflected leader.
  void copy_path(std::uint32_t leader, std::uint32_t follower) {
    Leg leg = sweeps_.paths.first(leader);
    const Vec2 offset = starts_[follower].position - leg.start;
    sweeps_.paths.begin(follower, starts_[follower]);
    set_flag(follower, flag::kDeflected);
    while (leg.next != kNothing) {
      leg = sweeps_.paths.after(leg);
      sweeps_.paths.append(follower, {leg.time, leg.start + offset, leg.velocity});
    }
  }

 private:
  void begin_path(std::uint32_t slot) {
    if (!traits_[slot].is(flag::kDeflected)) sweeps_.paths.begin(slot, starts_[slot]);
    set_flag(slot, flag::kDeflected);
  }

  BodyTraits* traits_;
  Motion* starts_;
  Motion* ends_;
  BodyStore& store_;
  Sweeps& sweeps_;
  CollisionFilter filter_;
  StepContext context_;
};

}  // namespace jostle::detail
