#include "world/step/pair_events.hpp"

#include "core/prefetch.hpp"
#include "world/step/notes.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

/// An impact, a bullet's sweep or a character's move may have noted such a body's pairs already.
constexpr unsigned kNoted = flag::kBullet | flag::kDeflected | flag::kKinematic;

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

/// A pair that was in contact and still presses stays. Lists the others that may report.
void sift_pairs(WorldState& world, Chunk& chunk, Buffer<std::uint32_t>& doubtful) {
  constexpr std::uint32_t kAhead = 96;
  const RuleTable rules = world.rules;
  const Traits* traits = world.bodies.moving.traits.data();
  const std::span<const Pair> pairs = chunk.pairs;
  const std::uint32_t* old_records = world.step.old_records.data() + chunk.first_entry;
  const float* pushes = world.step.total_pushes.data() + chunk.first_entry;
  chunk.stays.resize(pairs.size());
  doubtful.resize(pairs.size());
  Stay* stays = chunk.stays.data();
  std::uint32_t* next_doubtful = doubtful.data();
  for (std::uint32_t i = 0; i < pairs.size(); ++i) {  // In arithmetic, as branches would often miss.
    prefetch_line(pairs.data(), i + kAhead);
    prefetch_line(traits, pairs[i].b + kAhead);
    const Traits& a = traits[pairs[i].a];
    const Traits& b = traits[pairs[i].b];
    const unsigned reports = rules.report(a.layer) >> b.layer & 1U;
    const unsigned sure = reports & unsigned{old_records[i] != kNothing} & unsigned{pushes[i] > 0} &
                          unsigned{((a.flags | b.flags) & kNoted) == 0};
    stays[i] = static_cast<Stay>(sure << (~rules.stay(a.layer) >> b.layer & 1U));
    *next_doubtful = i;
    next_doubtful += reports - sure;
  }
  doubtful.resize(static_cast<std::size_t>(next_doubtful - doubtful.data()));
}

/// The pair at `place` in the chunk has met, and is the `i`th of the block.
void keep_contact(const WorldState& world, Chunk& chunk, std::uint32_t place, const Meetings& meetings,
                  std::uint32_t i) {
  const Traits& a = world.bodies.moving.traits[chunk.pairs[place].a];
  const Traits& b = world.bodies.moving.traits[chunk.pairs[place].b];
  const Rule rule = rule_in_step(world, a, b);
  const std::uint32_t entry = chunk.first_entry + place;
  if (!rule.report) return;
  if (world.step.old_records[entry] != kNothing && !a.is(kNoted) && !b.is(kNoted)) {
    chunk.stays[place] = rule.stay ? Stay::kVisible : Stay::kHidden;
  } else {
    chunk.notes.push_back({pair_event(world, meetings.pairs.pair(i), meetings[i]), entry});
  }
}

void count_stays(StepData& step, Chunk& chunk) {
  const std::span<const Stay> stays = chunk.stays;
  const std::uint32_t* old_records = step.old_records.data() + chunk.first_entry;
  std::uint8_t* continued = step.continued.data();
  std::uint8_t nowhere = 0;
  for (std::size_t i = 0; i < stays.size(); ++i)
    *(stays[i] != Stay::kNone ? continued + old_records[i] : &nowhere) = 1;
  chunk.visible_stays = static_cast<std::uint32_t>(std::ranges::count(stays, Stay::kVisible));
  chunk.hidden_stays = static_cast<std::uint32_t>(std::ranges::count(stays, Stay::kHidden));
}

}  // namespace

CollisionEvent pair_event(const WorldState& world, Pair pair, const Meeting& meeting) {
  const Traits& a = world.bodies.moving.traits[pair.a];
  const Traits& b = world.bodies.moving.traits[pair.b];
  CollisionEvent event =
      make_event(world, a, world.step.identities[pair.a], b, world.step.identities[pair.b], meeting);
  if (a.rank != b.rank && meeting.impulse > 0) {
    event.src_crushed = a.rank < b.rank && is_crushed(world, pair.a, pair.b, meeting.depth);
    event.dst_crushed = b.rank < a.rank && is_crushed(world, pair.b, pair.a, meeting.depth);
  }
  return event;
}

void find_meetings(const WorldState& world, const Chunk& chunk, std::span<const std::uint32_t> places,
                   Meetings& meetings) {
  const Traits* traits = world.bodies.moving.traits.data();
  const float* pushes = world.step.total_pushes.data() + chunk.first_entry;
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    const auto [a, b] = chunk.pairs[places[i]];
    // A branch would be a coin toss.
    const std::uint32_t flip = (a ^ b) & (static_cast<std::uint32_t>(is_source(traits[a], traits[b])) - 1);
    meetings.pairs.set(i, {a ^ flip, b ^ flip}, pushes[places[i]]);
  }
  meetings.pairs.size = static_cast<std::uint32_t>(places.size());
  meetings.find();
}

void find_pair_contacts(WorldState& world, Chunk& chunk, Worker& worker) {
  std::fill_n(world.history.records.data() + chunk.first_entry, chunk.pairs.size(), kNothing);
  sift_pairs(world, chunk, worker.numbers);
  Meetings meetings(world);
  for_each_block(worker.numbers, [&](std::span<const std::uint32_t> places) {
    find_meetings(world, chunk, places, meetings);
    for_each_bit(meetings.met(),
                 [&](std::uint32_t i) { keep_contact(world, chunk, places[i], meetings, i); });
  });
  count_stays(world.step, chunk);
}

}  // namespace jostle::detail
