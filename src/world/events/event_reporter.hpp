#pragma once

#include "world/events/contact_matcher.hpp"
#include "world/events/pair_events.hpp"
#include "world/narrow_phase/manifolds.hpp"
#include "world/solver/solver_body.hpp"

namespace jostle::detail {

/// The touching pairs that the other stages of a step have found, in the order in which they are listed.
struct FoundContacts {
  std::span<const TouchingPairs* const> whole;               ///< From stages that make one list.
  std::span<const PerChunk<TouchingPairs>* const> by_chunk;  ///< From those that make one for each chunk.
};

/// Turns a step's contacts into begin, stay and end events.
///
/// The log is laid out in four parts: the crowd's stays, the ends, the other contacts in time order, and then
/// the stays that the rules hide. The hidden ones are kept so that the next step knows them from begins.
class EventReporter {
 public:
  /// Replaces the log's current events. `event_of_pair` gets the place in the log of each candidate pair's
  /// event, or `kNothing`. Returns how many pairs are in contact.
  std::size_t report(const SweptBodies& bodies, const CandidatePairs& pairs, const Manifolds& manifolds,
                     const Solution& solution, FoundContacts found, EventLog& log,
                     std::span<std::uint32_t> event_of_pair);

  /// The bodies' ids and tags are remembered from step to step. Call this when a tag changes, or the bodies
  /// are replaced.
  void forget_identities() { identities_.clear(); }

 private:
  void gather_identities(const SweptBodies& bodies, bool are_needed);
  const Matches& match(FoundContacts found, const RuleTable& rules, const EventRecords& old);
  /// Sizes the log, and gives each chunk's stays their places. Returns the place of the first hidden match.
  std::uint32_t lay_out(const Matches& matches, EventRecords& log);

  Buffer<Identity> identities_;  // By slot.
  Buffer<Identity> old_identities_;
  Buffer<std::uint8_t> continued_;  // For each old event, 1 if it needs no end.
  PerChunk<ChunkEvents> stays_;
  PerChunk<TouchingPairs> touching_;
  PerWorker<Buffer<std::uint32_t>> scratch_;
  ContactMatcher matcher_;
};

}  // namespace jostle::detail
