#include "world/sleep/settling.hpp"

namespace jostle::detail {
namespace {

/// A body rests while no point of it strays further than this share of its width.
constexpr double kRestShare = 0.005;
/// It is on its way if its velocity times the time of its rest is the way that it has gone, or up to this
/// many times that, as it is while the body gathers speed.
constexpr double kMostSpeedOverMean = 3;
/// That must hold to within this share of the way.
constexpr double kSteadyShare = 0.1;
/// A drift of less than this share of the width, in all the time of a rest, is rounding.
constexpr double kLeastDriftShare = 1e-5;
/// A body is held if it has gained less than this share of the speed that it would have gained in free fall.
constexpr double kHeldShare = 0.1;

/// `ahead` is how far the body would go in the time of its rest, at the velocity that it has now.
bool is_on_its_way(Vec2 gone, Vec2 ahead, double least) {
  const double square = length_squared(gone);
  return square > least * least && std::abs(cross(gone, ahead)) < kSteadyShare * square &&
         dot(gone, ahead) > (1 - kSteadyShare) * square && dot(gone, ahead) < kMostSpeedOverMean * square;
}

bool can_sleep(const BodyStore& bodies, const StepContext& context, const BodyTraits& body,
               const Motion& motion, const Rest& rest) {
  if (rest.time < kTimeToSleep + context.dt) return false;
  const double time = rest.time - context.dt;  // A rest starts as a step ends, with that step's duration.
  const double width = bodies.width(body);
  const double spin = bodies.rigid_state(body).angular_velocity;
  const Vec2 gone = motion.position - rest.position;
  const double turn = bodies.details(body).geometry.angle - rest.angle;
  const double speed = length(motion.velocity);
  const double fall = length(context.gravity_gain(bodies, body)) / context.dt * time;
  return (speed + std::abs(spin) * body.radius) * kTimeToSleep <= 2 * kRestShare * width &&
         (fall == 0 || speed < kHeldShare * fall) &&
         !is_on_its_way(gone, motion.velocity * time, kLeastDriftShare * width) &&
         !is_on_its_way({turn, 0}, {spin * time, 0}, kLeastDriftShare);
}

}  // namespace

bool Settling::judge(const BodyStore& bodies, const StepContext& context,
                     FunctionRef<bool(std::uint32_t)> is_character, Islands& islands) {
  while (islands.rests.size() < bodies.handle_count()) islands.rests.push_back({});
  islands.keys.resize(islands.rests.size());
  moods_.resize_for_overwrite(bodies.moving.size());
  for (std::uint32_t slot = 0; slot < bodies.moving.size(); ++slot) {
    const BodyTraits& body = bodies.moving.traits[slot];
    const Motion& motion = bodies.moving.motions[slot];
    const double angle = bodies.details(body).geometry.angle;
    const double spin = bodies.rigid_state(body).angular_velocity;
    const double most = body.is(flag::kUnpushed) ? 0 : kRestShare * bodies.width(body);
    Rest& rest = islands.rests[body.handle];
    const bool is_slow = (length(motion.velocity) + std::abs(spin) * body.radius) * context.dt <= most;
    if (!is_slow ||
        (rest.time > 0 &&
         length(motion.position - rest.position) + std::abs(angle - rest.angle) * body.radius > most)) {
      rest = {};
    } else {
      rest = rest.time > 0 ? Rest{rest.position, rest.angle, rest.time + context.dt}
                           : Rest{motion.position, angle, context.dt};
    }
    if (body.is(flag::kUnpushed)) {
      moods_[slot] = rest.time > 0 && !is_character(body.handle) ? Mood::kStill : Mood::kMoving;
    } else {
      moods_[slot] = can_sleep(bodies, context, body, motion, rest) ? Mood::kReady : Mood::kRestless;
    }
  }
  return std::ranges::find(moods_, Mood::kReady) != moods_.end();
}

/// A kinematic body joins no islands together, but one that moves keeps its neighbours awake.
void Settling::connect(std::uint32_t a, std::uint32_t b) {
  const auto is_dynamic = [](Mood mood) { return mood == Mood::kReady || mood == Mood::kRestless; };
  if (is_dynamic(moods_[a]) && is_dynamic(moods_[b])) sets_.join(a, b);
  if (moods_[a] == Mood::kMoving) std::swap(a, b);
  if (moods_[a] == Mood::kReady && moods_[b] == Mood::kMoving) moods_[a] = Mood::kRestless;
}

void Settling::find_islands(const CollisionFilter& filter, const CandidatePairs& pairs) {
  const BodyStore& bodies = filter.bodies;
  sets_.reset(bodies.moving.size());
  for (const ChunkPairs& chunk : pairs.chunks) {
    for (const Buffer<Pair>* list : {&chunk.pairs, &chunk.rigid_pairs}) {
      for (const auto [a, b] : *list) {
        const Rule rule = filter.between(bodies.moving.traits[a], bodies.moving.traits[b]);
        if (rule.solid || rule.report) connect(a, b);
      }
    }
  }
  for (const std::uint32_t slot : pairs.rigid_slots) {
    const std::uint32_t handle = bodies.moving.traits[slot].handle;
    bodies.joints().for_each_of(handle, [&](std::uint32_t joint) {
      const std::uint32_t partner = bodies.joints()[joint].partner_of(handle);
      if (partner != kNothing && bodies.is_awake(partner)) connect(slot, bodies.slot(partner));
    });
  }
  for (std::uint32_t slot = 0; slot < moods_.size(); ++slot) {
    if (moods_[slot] == Mood::kRestless) moods_[sets_.root_of(slot)] = Mood::kRestless;
  }
  sleepers_.clear();
  for (std::uint32_t slot = 0; slot < moods_.size(); ++slot) {
    if (moods_[slot] == Mood::kReady && moods_[sets_.root_of(slot)] == Mood::kReady)
      sleepers_.push_back({bodies.moving.traits[slot].handle, sets_.root_of(slot)});
  }
}

void Settling::put_to_sleep(Islands& islands, BodyStore& bodies, BodyIndex& index) {
  std::ranges::sort(sleepers_, {}, &Pair::a);
  keys_.assign(moods_.size(), kNothing);
  for (const auto [handle, root] : sleepers_) {
    const std::uint32_t key = keys_[root] = std::min(keys_[root], handle);
    islands.by_key[key].members.push_back(handle);
    islands.keys[handle] = key;
    bodies.motion(handle).velocity = {};
    if (bodies.rigid_state(handle).angular_velocity != 0)
      bodies.edit_rigid_state(handle, [](RigidState& state) { state.angular_velocity = 0; });
    index.forget(handle);
    bodies.set_asleep(handle, true);
    index.overlay(handle);
  }
}

void Settling::settle(const CollisionFilter& filter, const StepContext& context, const CandidatePairs& pairs,
                      FunctionRef<bool(std::uint32_t)> is_character, Islands& islands, BodyStore& bodies,
                      BodyIndex& index, RigidContactCache& cache) {
  if (!judge(bodies, context, is_character, islands)) return;
  find_islands(filter, pairs);
  if (sleepers_.empty()) return;
  put_to_sleep(islands, bodies, index);
  const CachedRigidContact* end =
      std::remove_if(cache.begin(), cache.end(), [&](const CachedRigidContact& contact) {
        const std::uint32_t handle =
            bodies.traits(contact.b.index).is(flag::kAsleep) ? contact.b.index : contact.a.index;
        if (!bodies.traits(handle).is(flag::kAsleep)) return false;
        islands.by_key.at(islands.keys[handle]).contacts.push_back(contact);
        return true;
      });
  cache.resize(static_cast<std::size_t>(end - cache.begin()));
}

}  // namespace jostle::detail
