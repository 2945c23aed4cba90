#include "world/events/event_reporter.hpp"

#include "world/events/stay_writer.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

constexpr std::uint32_t kEventsPrefetched = 12;

/// An end event repeats the contact's last event, with its figures cleared.
void write_ends(std::span<const std::uint32_t> ended, const EventRecords& old, EventRecords& log) {
  std::uint32_t place = log.ends.begin;
  for (std::size_t i = 0; i < ended.size(); ++i, ++place) {
    if (i + kEventsPrefetched < ended.size()) prefetch_all(old.events.data(), ended[i + kEventsPrefetched]);
    log.features[place] = old.features[ended[i]];
    prefetch_all(log.events.data(), place + kEventsPrefetched);
    CollisionEvent& event = log.events[place] = old.events[ended[i]];
    event.phase = Phase::kEnd;
    event.depth = event.time = event.approach_speed = event.impulse = 0;
    event.src_crushed = event.dst_crushed = false;
  }
}

void write_matches(std::span<const MatchedContact> contacts, std::uint32_t next_hidden, EventRecords& log,
                   std::span<std::uint32_t> event_of_pair) {
  std::uint32_t next_visible = log.ends.end;
  for (std::size_t i = 0; i < contacts.size(); ++i) {
    if (i + kEventsPrefetched < contacts.size()) prefetch_all(contacts[i + kEventsPrefetched].touching, 0);
    const TouchingPair& touching = *contacts[i].touching;
    const std::uint32_t place = contacts[i].is_hidden() ? next_hidden++ : next_visible++;
    prefetch_all(log.events.data(), place + kEventsPrefetched);
    log.events[place] = touching.event;
    log.events[place].phase = contacts[i].stays ? Phase::kStay : Phase::kBegin;
    log.features[place] = touching.feature;
    if (touching.pair != kNothing) event_of_pair[touching.pair] = place;
  }
  JOSTLE_ASSERT(next_visible == log.visible && next_hidden == log.events.size());
}

}  // namespace

std::size_t EventReporter::report(const SweptBodies& bodies, const CandidatePairs& pairs,
                                  const Manifolds& manifolds, const Solution& solution, FoundContacts found,
                                  EventLog& log, std::span<std::uint32_t> event_of_pair) {
  JOSTLE_ASSERT(event_of_pair.size() == (pairs.any_reports ? pairs.count : 0));
  log.turn_over();
  continued_.assign(log.previous.events.size(), 0);
  std::fill_n(continued_.data() + log.previous.ends.begin, log.previous.ends.size(), 1);
  gather_identities(bodies, pairs.any_reports);
  stays_.resize(pairs.any_reports ? bodies.chunk_count() : 0);
  touching_.resize(stays_.size());
  scratch_.resize(bodies.context().worker_count);
  const auto for_each_reporting_chunk = [&](const auto& task) {
    if (!pairs.any_reports) return;
    bodies.for_each_chunk([&](const Chunk& chunk) {
      const ChunkPairs& own = pairs.chunks[chunk.index];
      task(chunk, SolvedPairs{bodies, own, solution.pair_impulses.data() + own.first,
                              manifolds.old_events.data() + own.first, identities_.data(),
                              manifolds.places.data() + own.first, manifolds.batches.data()});
    });
  };

  for_each_reporting_chunk([&](const Chunk& chunk, const SolvedPairs& solved) {
    std::fill_n(event_of_pair.data() + solved.chunk.first, solved.chunk.pairs.size(), kNothing);
    touching_[chunk.index].clear();
    sort_out_pairs(solved, scratch_[chunk.worker], stays_[chunk.index], touching_[chunk.index], continued_);
  });
  const Matches& matches = match(found, bodies.layers(), log.previous);
  const std::uint32_t first_hidden_match = lay_out(matches, log.current);
  write_ends(matches.ended, log.previous, log.current);
  write_matches(matches.contacts, first_hidden_match, log.current, event_of_pair);
  for_each_reporting_chunk([&](const Chunk& chunk, const SolvedPairs& solved) {
    write_stays(solved, stays_[chunk.index], log.current, event_of_pair.data() + solved.chunk.first);
  });
  return log.current.events.size() - matches.ended.size();
}

/// Ids and tags are stored by handle, so reading them by slot would miss the cache for every body. They are
/// carried over from the last step's slots instead, and looked up only for bodies that are new.
void EventReporter::gather_identities(const SweptBodies& bodies, bool are_needed) {
  identities_.swap(old_identities_);
  identities_.resize_for_overwrite(are_needed ? bodies.size() : 0);
  if (!are_needed) return;
  bodies.for_each_chunk([&](const Chunk& chunk) {
    const std::span<const Identity> old = old_identities_;
    const std::uint32_t* old_slots = bodies.sweeps().old_slots.data();
    Identity* identities = identities_.data();
    for (std::uint32_t slot = chunk.slots.begin, end = chunk.slots.end; slot < end; ++slot) {
      if (old.empty() && slot + kEventsPrefetched < end)
        bodies.store().prefetch_identity(bodies[slot + kEventsPrefetched].handle);
      identities[slot] =
          old_slots[slot] < old.size() ? old[old_slots[slot]] : identity_of(bodies.store(), bodies[slot]);
      JOSTLE_ASSERT(identities[slot].id == bodies.store().id(bodies[slot].handle));
    }
  });
}

const Matches& EventReporter::match(FoundContacts found, const RuleTable& rules, const EventRecords& old) {
  matcher_.clear();
  for (const TouchingPairs* list : found.whole) matcher_.add(*list, rules);
  std::size_t chunks = touching_.size();
  for (const PerChunk<TouchingPairs>* lists : found.by_chunk) chunks = std::max(chunks, lists->size());
  for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
    for (const PerChunk<TouchingPairs>* lists : found.by_chunk) matcher_.add((*lists)[chunk], rules);
    if (chunk < touching_.size()) matcher_.add(touching_[chunk], rules);
  }
  return matcher_.match(old, continued_);
}

std::uint32_t EventReporter::lay_out(const Matches& matches, EventRecords& log) {
  std::uint32_t next = 0;
  const auto take = [&](std::size_t count) {
    return std::exchange(next, next + static_cast<std::uint32_t>(count));
  };
  for (ChunkEvents& chunk : stays_) chunk.first_visible = take(chunk.visible_count);
  log.ends.begin = take(matches.ended.size());
  log.ends.end = take(matches.contacts.size() - matches.hidden_count);
  log.visible = next;
  for (ChunkEvents& chunk : stays_) chunk.first_hidden = take(chunk.hidden_count);
  const std::uint32_t first_hidden_match = take(matches.hidden_count);
  log.events.resize(next);
  log.features.resize(next);
  return first_hidden_match;
}

}  // namespace jostle::detail
