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

Stay stay_of(Rule rule) {
  if (!rule.report) return Stay::kNone;
  return rule.stay ? Stay::kVisible : Stay::kHidden;
}

/// The rule of all the chunk's pairs, if its bodies and their partners are on one layer and have no notes.
std::optional<Rule> common_rule(const WorldState& world, const Chunk& chunk) {
  if (!chunk.far_slots.empty()) return std::nullopt;
  const Traits* traits = world.bodies.moving.traits.data();
  const std::uint8_t layer = traits[chunk.slots.begin].layer;
  unsigned oddities = 0;
  for (std::uint32_t slot = chunk.slots.begin; slot < chunk.near_end; ++slot)
    oddities |= (traits[slot].flags & kNoted) | static_cast<unsigned>(traits[slot].layer ^ layer);
  return oddities == 0 ? std::optional(world.rules.get(layer, layer)) : std::nullopt;
}

/// Gives each pair the stay of its rule, or `kDoubtful` if it may have a note.
void presume_stays(const WorldState& world, Chunk& chunk) {
  if (const std::optional<Rule> rule = common_rule(world, chunk))
    return chunk.stays.assign(chunk.pairs.size(), stay_of(*rule));
  const Traits* traits = world.bodies.moving.traits.data();
  chunk.stays.resize(chunk.pairs.size());
  Stay* next = chunk.stays.data();
  for (const auto [a, b] : chunk.pairs) {
    const Stay stay = stay_of(world.rules.get(traits[a].layer, traits[b].layer));
    *next++ =
        stay != Stay::kNone && ((traits[a].flags | traits[b].flags) & kNoted) != 0 ? Stay::kDoubtful : stay;
  }
}

/// A pair that was in contact and still presses stays. Lists the others that may report.
void sift_pairs(const StepData& step, Chunk& chunk, Buffer<std::uint32_t>& doubtful) {
  const std::uint32_t* old_records = step.old_records.data() + chunk.first_entry;
  const float* pushes = step.total_pushes.data() + chunk.first_entry;
  const std::span<Stay> stays = chunk.stays;
  for (std::size_t i = 0; i < stays.size(); ++i) {  // Without branches, so that it is vectorised.
    const unsigned unsure = unsigned{old_records[i] == kNothing} | unsigned{pushes[i] <= 0};
    stays[i] = (unsure & unsigned{stays[i] != Stay::kNone}) != 0 ? Stay::kDoubtful : stays[i];
  }
  doubtful.resize(stays.size() + 1);
  std::uint32_t* next = doubtful.data();
  for (std::uint32_t i = 0; i < stays.size(); ++i) {
    *next = i;
    next += stays[i] == Stay::kDoubtful ? 1 : 0;
  }
  doubtful.resize(static_cast<std::size_t>(next - doubtful.data()));
  for (const std::uint32_t i : doubtful) {
    stays[i] = Stay::kNone;
    prefetch(&chunk.pairs[i]);
  }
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
    chunk.stays[place] = stay_of(rule);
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
  std::uint32_t visible = 0;
  std::uint32_t hidden = 0;
  for (const Stay stay : stays) {
    visible += stay == Stay::kVisible ? 1 : 0;
    hidden += stay == Stay::kHidden ? 1 : 0;
  }
  chunk.visible_stays = visible;
  chunk.hidden_stays = hidden;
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
  presume_stays(world, chunk);
  sift_pairs(world.step, chunk, worker.numbers);
  for (const std::uint32_t place : worker.numbers) {
    for (const std::uint32_t slot : {chunk.pairs[place].a, chunk.pairs[place].b}) {
      prefetch(&world.step.starts[slot]);
      prefetch(&world.bodies.moving.motions[slot]);
    }
  }
  Meetings meetings(world);
  for_each_block(worker.numbers, [&](std::span<const std::uint32_t> places) {
    find_meetings(world, chunk, places, meetings);
    for_each_bit(meetings.met(),
                 [&](std::uint32_t i) { keep_contact(world, chunk, places[i], meetings, i); });
  });
  count_stays(world.step, chunk);
}

}  // namespace jostle::detail
