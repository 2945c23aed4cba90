#include "world/step/pair_events.hpp"

#include "core/prefetch.hpp"
#include "world/step/circle_meeting.hpp"
#include "world/step/notes.hpp"
#include "world/step/trajectory.hpp"

namespace jostle::detail {
namespace {

double total_push(const StepData& step, std::uint32_t entry) {
  const std::uint32_t lane = step.lanes[entry];
  return lane == kNothing ? 0 : step.solver.total_pushes[lane / kBatchSize][lane % kBatchSize];
}

/// Whether an impact, a bullet's sweep or a character's move may have noted this pair already.
bool may_have_a_note(const Traits& a, const Traits& b) {
  constexpr unsigned kNoted = flag::kBullet | flag::kDeflected | flag::kKinematic;
  return a.is(kNoted) || b.is(kNoted);
}

/// A body is crushed when a pusher that it cannot push back is in it, and it is not getting out: because a
/// wall holds it, or else so deep that something must.
bool is_crushed(const WorldState& world, std::uint32_t slot, std::uint32_t pusher, double depth_before) {
  const BodyArray& moving = world.bodies.moving;
  const Traits& body = moving.traits[slot];
  const Vec2 position = moving.motions[slot].position;
  const double depth = -separation(world.bodies.hull(body), world.bodies.hull(moving.traits[pusher]),
                                   world.torus.shortest(moving.motions[pusher].position - position))
                            .gap;
  const double width = world.bodies.width(body);
  return depth > std::max(tolerance(width, position), body.is(flag::kPinned) ? 0 : 0.1 * width) &&
         depth > 0.97 * depth_before;
}

/// `pair.a` must be the source.
HWY_INLINE CollisionEvent pair_event(const WorldState& world, Pair pair, Meeting meeting, double push) {
  const Traits& a = world.bodies.moving.traits[pair.a];
  const Traits& b = world.bodies.moving.traits[pair.b];
  meeting.impulse = a.is(flag::kUnpushed) && b.is(flag::kUnpushed) ? 0 : push * pair_mass(a, b);

  CollisionEvent event =
      make_event(world, a, world.step.identities[pair.a], b, world.step.identities[pair.b], meeting);
  if (a.rank != b.rank && push > 0) {
    event.src_crushed = a.rank < b.rank && is_crushed(world, pair.a, pair.b, meeting.depth);
    event.dst_crushed = b.rank < a.rank && is_crushed(world, pair.b, pair.a, meeting.depth);
  }
  return event;
}

Pair source_first(const WorldState& world, Pair pair) {
  const bool swap = !is_source(world.bodies.moving.traits[pair.a], world.bodies.moving.traits[pair.b]);
  const std::uint32_t flip =
      (pair.a ^ pair.b) & (0U - static_cast<std::uint32_t>(swap));  // A branch would be a coin toss.
  return {pair.a ^ flip, pair.b ^ flip};
}

HWY_INLINE std::optional<Meeting> meeting_of(const WorldState& world, Pair pair, double push) {
  const Traits* traits = world.bodies.moving.traits.data();
  if (!StraightCircles::applies(world, traits[pair.a], traits[pair.b]))
    return find_meeting(world, pair.a, pair.b, push > 0);
  return StraightCircles(world, pair.a, pair.b).meeting(push > 0);
}

/// A chunk's pushes are read in no order.
void prefetch_pushes(const StepData& step, const Chunk& chunk) {
  for (std::uint32_t i = 0; i < chunk.batches.batch_count(); ++i)
    prefetch(&step.solver.total_pushes[chunk.batches.first + i]);
}

/// Most of a crowd's contacts, for which the solver's work need not be looked at.
HWY_INLINE bool are_overlapping_circles(const WorldState& world, Pair pair) {
  const Traits* traits = world.bodies.moving.traits.data();
  return StraightCircles::applies(world, traits[pair.a], traits[pair.b]) &&
         StraightCircles(world, pair.a, pair.b).overlap();
}

/// Events are built in place: a copy would read back its own narrow stores, and stall on them.
HWY_INLINE void write_stay(const WorldState& world, Pair pair, const Meeting& meeting, double push,
                           CollisionEvent& place) {
  (new (&place) CollisionEvent(pair_event(world, pair, meeting, push)))->phase = Phase::kStay;
}

HWY_NOINLINE void write_any_stay(const WorldState& world, Pair pair, double push, CollisionEvent& place) {
  write_stay(world, pair, meeting_of(world, pair, push).value_or(Meeting{}), push, place);
}

HWY_NOINLINE bool still_meet(const WorldState& world, Pair pair, std::uint32_t entry) {
  return total_push(world.step, entry) != 0 || meeting_of(world, source_first(world, pair), 0);
}

HWY_NOINLINE void note_if_met(const WorldState& world, Pair pair, std::uint32_t entry, Buffer<Note>& notes) {
  const double push = total_push(world.step, entry);
  if (const std::optional<Meeting> meeting = meeting_of(world, pair, push))
    notes.push_back({pair_event(world, pair, *meeting, push), entry});
}

}  // namespace

void find_pair_contacts(WorldState& world, Chunk& chunk) {
  StepData& step = world.step;
  const Traits* traits = world.bodies.moving.traits.data();
  prefetch_pushes(step, chunk);
  for (std::uint32_t i = 0; i < chunk.pairs.size(); ++i) {
    const Pair pair = chunk.pairs[i];
    const std::uint32_t entry = chunk.first_entry + i;
    world.history.records[entry] = kNothing;
    const Rule rule = rule_in_step(world, traits[pair.a], traits[pair.b]);
    if (!rule.report) continue;
    if (step.old_records[entry] == kNothing || may_have_a_note(traits[pair.a], traits[pair.b])) {
      note_if_met(world, source_first(world, pair), entry, chunk.notes);
    } else if (are_overlapping_circles(world, pair) || still_meet(world, pair, entry)) {
      step.continued[step.old_records[entry]] = 1;
      chunk.staying.push_back(i);
      chunk.hidden_stays += rule.stay ? 0 : 1;
    }
  }
}

void write_stays(WorldState& world, const Chunk& chunk) {
  EventRecords& log = world.log.current;
  const Traits* traits = world.bodies.moving.traits.data();
  prefetch_pushes(world.step, chunk);
  std::uint32_t visible = chunk.first_visible;
  std::uint32_t hidden = chunk.first_hidden;
  for (const std::uint32_t i : chunk.staying) {
    const Pair pair = source_first(world, chunk.pairs[i]);
    const double push = total_push(world.step, chunk.first_entry + i);
    const bool shown =
        chunk.hidden_stays == 0 || world.rules.get(traits[pair.a].layer, traits[pair.b].layer).stay;
    const std::uint32_t record = shown ? visible++ : hidden++;
    if (are_overlapping_circles(world, pair)) {
      write_stay(world, pair, StraightCircles(world, pair.a, pair.b).overlap_meeting(), push,
                 log.events[record]);
    } else {
      write_any_stay(world, pair, push, log.events[record]);
    }
    log.features[record] = kWholePair;
    world.history.records[chunk.first_entry + i] = record;
  }
}

}  // namespace jostle::detail
