#include "world/events/pair_events.hpp"

#include "core/prefetch.hpp"
#include "world/events/quick_verdict.hpp"
#include "world/narrow_phase/pair_approach.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

Stay stay_of(Rule rule) {
  if (!rule.report) return Stay::kNone;
  return rule.stay ? Stay::kVisible : Stay::kHidden;
}

/// The rule of all the chunk's pairs, if all their bodies are on one layer and none is listed elsewhere.
std::optional<Rule> common_rule(const SweptBodies& bodies, const ChunkPairs& chunk) {
  if (!chunk.far_slots.empty()) return std::nullopt;
  const BodyTraits* traits = bodies.columns().traits;
  const int layer = traits[chunk.near_slots.begin].layer;
  unsigned oddities = 0;
  for (std::uint32_t slot = chunk.near_slots.begin; slot < chunk.near_slots.end; ++slot)
    oddities |=
        unsigned{is_listed_elsewhere(traits[slot])} | static_cast<unsigned>(traits[slot].layer ^ layer);
  return oddities == 0 ? std::optional(bodies.layers().get(layer, layer)) : std::nullopt;
}

/// Gives each pair the stay of its rule, or `kUndecided` if it may be listed elsewhere.
void presume_stays(const SweptBodies& bodies, const ChunkPairs& chunk, Buffer<Stay>& stays) {
  if (const std::optional<Rule> rule = common_rule(bodies, chunk))
    return stays.assign(chunk.pairs.size(), stay_of(*rule));
  const BodyTraits* traits = bodies.columns().traits;
  const RuleTable& layers = bodies.layers();
  stays.resize_for_overwrite(chunk.pairs.size());
  Stay* next = stays.data();
  for (const auto [a, b] : chunk.pairs) {
    const Stay stay = stay_of(layers.get(traits[a].layer, traits[b].layer));
    const bool elsewhere =
        (unsigned{is_listed_elsewhere(traits[a])} | unsigned{is_listed_elsewhere(traits[b])}) != 0;
    *next++ = stay != Stay::kNone && elsewhere ? Stay::kUndecided : stay;
  }
}

/// A pair that was in contact and still presses is sure to stay. This lists the others that may report, and
/// resets them to `kNone` until they are tested.
void list_undecided(const SolvedPairs& pairs, std::span<Stay> stays, Buffer<std::uint32_t>& undecided) {
  const std::uint32_t* old_events = pairs.old_events;
  const float* impulses = pairs.impulses;
  for (std::size_t i = 0; i < stays.size(); ++i) {  // It has no branches, so that it is vectorised.
    const unsigned unsure = unsigned{old_events[i] == kNothing} | unsigned{impulses[i] <= 0};
    stays[i] = (unsure & unsigned{stays[i] != Stay::kNone}) != 0 ? Stay::kUndecided : stays[i];
  }
  undecided.resize_for_overwrite(stays.size() + 1);
  std::uint32_t* next = undecided.data();
  for (std::uint32_t i = 0; i < stays.size(); ++i) {
    *next = i;
    next += stays[i] == Stay::kUndecided ? 1 : 0;
  }
  undecided.resize(static_cast<std::size_t>(next - undecided.data()));
  for (const std::uint32_t i : undecided) {
    stays[i] = Stay::kNone;
    prefetch(&pairs.chunk.pairs[i]);
  }
}

void prefetch_motions(const SolvedPairs& pairs, std::span<const std::uint32_t> chosen) {
  for (const std::uint32_t i : chosen) {
    for (const std::uint32_t slot : {pairs.chunk.pairs[i].a, pairs.chunk.pairs[i].b}) {
      prefetch(&pairs.bodies.start(slot));
      prefetch(&pairs.bodies.end(slot));
    }
  }
}

/// The exact test is dear, so this takes out of `undecided` the pairs that need none.
void decide_quickly(const SolvedPairs& pairs, std::span<Stay> stays, Buffer<std::uint32_t>& undecided) {
  const SweptBodies& bodies = pairs.bodies;
  if (bodies.torus().wraps()) return;
  std::size_t kept = 0;
  for (const std::uint32_t i : undecided) {
    const Verdict verdict = quick_verdict(pairs, i);
    const auto [a, b] = pairs.chunk.pairs[i];
    if (verdict == Verdict::kStays) stays[i] = stay_of(bodies.layers().get(bodies[a].layer, bodies[b].layer));
    if (verdict == Verdict::kUnknown) undecided[kept++] = i;
  }
  undecided.resize(kept);
}

void count_stays(const std::uint32_t* old_events, std::uint8_t* continued, ChunkEvents& out) {
  const std::span<const Stay> stays = out.stays;
  std::uint8_t nowhere = 0;  // Writing here saves a branch.
  for (std::size_t i = 0; i < stays.size(); ++i)
    *(stays[i] != Stay::kNone ? continued + old_events[i] : &nowhere) = 1;
  std::uint32_t visible = 0;
  std::uint32_t hidden = 0;
  for (const Stay stay : stays) {
    JOSTLE_ASSERT(stay != Stay::kUndecided);
    visible += stay == Stay::kVisible ? 1 : 0;
    hidden += stay == Stay::kHidden ? 1 : 0;
  }
  out.visible_count = visible;
  out.hidden_count = hidden;
}

}  // namespace

bool is_crushed(const SweptBodies& bodies, std::uint32_t slot, std::uint32_t pusher, double depth_before) {
  constexpr double kDeepShare = 0.1;    // Of its width. A soft contact under a heavy load yields less.
  constexpr double kStuckShare = 0.97;  // Of the depth before. A body that is free to go loses far more.
  const Vec2 position = bodies.end(slot).position;
  const double depth = -separation(bodies.parts(slot), bodies.parts(pusher),
                                   bodies.torus().shortest(bodies.end(pusher).position - position))
                            .gap;
  const double width = bodies.width(slot);
  return depth >
             std::max(tolerance(width, position), bodies[slot].is(flag::kPinned) ? 0 : kDeepShare * width) &&
         depth > kStuckShare * depth_before;
}

void SolvedPairs::find_contacts(std::span<const std::uint32_t> chosen, ContactBlock& contacts) const {
  for (std::uint32_t i = 0; i < chosen.size(); ++i) {
    const auto [a, b] = chunk.pairs[chosen[i]];
    // This swaps the two without a branch, which could not be predicted.
    const std::uint32_t flip = (a ^ b) & (static_cast<std::uint32_t>(is_source(bodies[a], bodies[b])) - 1);
    contacts.pairs.set(i, {a ^ flip, b ^ flip}, impulses[chosen[i]]);
  }
  contacts.pairs.size = static_cast<std::uint32_t>(chosen.size());
  contacts.find();
}

CollisionEvent SolvedPairs::event_of(const ContactBlock& contacts, std::uint32_t i) const {
  const auto [src, dst] = contacts.pairs.pair(i);
  const ContactPoint contact = contacts[i];
  const BodyTraits& a = bodies[src];
  const BodyTraits& b = bodies[dst];
  CollisionEvent event = ContactDescriber{bodies.filter(), bodies.context()}.event(a, identities[src], b,
                                                                                   identities[dst], contact);
  if (a.rank != b.rank && contact.impulse > 0) {
    event.src_crushed = a.rank < b.rank && is_crushed(bodies, src, dst, contact.depth);
    event.dst_crushed = b.rank < a.rank && is_crushed(bodies, dst, src, contact.depth);
  }
  return event;
}

void sort_out_pairs(const SolvedPairs& pairs, Buffer<std::uint32_t>& scratch, ChunkEvents& out,
                    TouchingPairs& touching, std::span<std::uint8_t> continued) {
  const SweptBodies& bodies = pairs.bodies;
  presume_stays(bodies, pairs.chunk, out.stays);
  list_undecided(pairs, out.stays, scratch);
  prefetch_motions(pairs, scratch);
  decide_quickly(pairs, out.stays, scratch);
  ContactBlock contacts(bodies);
  for_each_block(scratch, [&](std::span<const std::uint32_t> chosen) {
    pairs.find_contacts(chosen, contacts);
    for_each_bit(contacts.met(), [&](std::uint32_t i) {
      const auto [a, b] = pairs.chunk.pairs[chosen[i]];
      const Rule rule = rule_in_step(bodies, a, b);
      if (!rule.report) return;
      if (pairs.old_events[chosen[i]] != kNothing && !is_listed_elsewhere(bodies[a]) &&
          !is_listed_elsewhere(bodies[b])) {
        out.stays[chosen[i]] = stay_of(rule);
      } else {
        touching.push_back({pairs.event_of(contacts, i), pairs.chunk.first + chosen[i]});
      }
    });
  });
  count_stays(pairs.old_events, continued.data(), out);
}

}  // namespace jostle::detail
