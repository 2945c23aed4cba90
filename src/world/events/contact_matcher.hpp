#pragma once

#include "world/events/event_log.hpp"
#include "world/narrow_phase/touching_pair.hpp"

namespace jostle::detail {

/// One contact of this step. A touching pair is large and the pairs are met in no order, so the matcher works
/// on these small entries that point to them.
struct MatchedContact {
  std::uint64_t key = 0;          ///< The indexes of the two ids, and the feature.
  std::uint64_t generations = 0;  ///< The rest of the two ids.
  double time = 0;
  const TouchingPair* touching = nullptr;
  bool passing = false;
  bool is_merged = false;  ///< `touching` is the matcher's own copy.
  bool shows_stays = false;
  bool stays = false;  ///< It was a contact in the last step too.

  [[nodiscard]] bool is_hidden() const { return stays && !shows_stays; }
};

struct Matches {
  Buffer<MatchedContact> contacts;  ///< Each once, in time order.
  std::uint32_t hidden_count = 0;   ///< How many of them are hidden.
  Buffer<std::uint32_t> ended;      ///< The places in the last step's log of the contacts that are over.
};

/// Matches this step's touching pairs with the last step's contacts, by their ids.
///
/// The touching pairs go into a hash table, which merges those that are listed more than once. Each old
/// contact is then looked up there. If it is found it stays, and otherwise it ends. What is left over begins.
class ContactMatcher {
 public:
  /// Starts a step.
  void clear() { entries_.clear(); }
  /// The pairs must live until the matches have been read. Contacts at time 0 keep the order of their adding.
  void add(std::span<const TouchingPair> touching, const RuleTable& rules);
  /// `continued` has a 1 for each of the old events that needs no matching, and a 0 for the others.
  const Matches& match(const EventRecords& old, std::span<const std::uint8_t> continued);

 private:
  /// A contact of the last step.
  struct OpenContact {
    std::uint64_t key = 0;
    std::uint64_t generations = 0;
    std::uint32_t event = 0;
  };

  [[nodiscard]] std::size_t home_of(std::uint64_t key) const;
  std::uint32_t& cell_of(std::uint64_t key);
  void fill_table();
  void merge(MatchedContact& kept, const TouchingPair& other);
  void list_open_contacts(const EventRecords& old, std::span<const std::uint8_t> continued);
  void find_ends();
  void drop_near_misses();
  void sort_by_time();

  Buffer<MatchedContact> entries_;
  Buffer<std::uint32_t> table_;  // Open addressing. A cell holds the number of an entry, or `kNothing`.
  TouchingPairs merged_;
  Buffer<std::uint32_t> open_events_;
  Buffer<OpenContact> open_contacts_;
  Buffer<std::uint32_t> bucket_ends_;
  Matches matches_;
};

}  // namespace jostle::detail
