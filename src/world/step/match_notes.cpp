#include "world/step/match_notes.hpp"

#include "core/prefetch.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <string_view>

// Notes are large and are met in no order, so the work is done on small entries that point to them.

namespace jostle::detail {
namespace {

constexpr std::uint32_t kAhead = 16;

/// The indexes of the two ids, either way round, and the feature.
std::uint64_t key_of(const CollisionEvent& event, std::uint8_t feature) {
  const std::uint64_t low = std::min(event.src.index, event.dst.index);
  const std::uint64_t high = event.src.index ^ event.dst.index ^ low;
  return (low << 35U) + (high << 3U) + feature;
}

/// The rest of the two ids, which tells a body from an earlier one with its index.
std::uint64_t generations_of(const CollisionEvent& event) {
  const std::uint64_t both = std::uint64_t{event.src.generation} << 32U | event.dst.generation;
  return std::rotl(both, event.src.index < event.dst.index ? 0 : 32);
}

/// A contact can be noted more than once in a step. Its event describes the first meeting, and the whole
/// impulse.
void absorb(Note& kept, const Note& other) {
  const CollisionEvent a = kept.event;
  const CollisionEvent& b = other.event;
  if (b.time < a.time || (b.time == a.time && b.depth > a.depth)) kept.event = b;
  kept.event.impulse = a.impulse + b.impulse;
  kept.event.src_crushed = a.src_crushed || b.src_crushed;
  kept.event.dst_crushed = a.dst_crushed || b.dst_crushed;
  kept.passing = kept.passing && other.passing;
  kept.entry = std::min(kept.entry, other.entry);
}

class NoteMatcher {
 public:
  explicit NoteMatcher(WorldState& world) : world_(world), step_(world.step), entries_(step_.note_entries) {}

  std::uint32_t run() {
    list_notes();
    list_open_contacts();
    fill_table();
    find_ends();
    drop_near_misses();
    sort_by_time();
    return hidden_;
  }

 private:
  void list_notes() {
    entries_.clear();
    list(step_.notes);
    for (Chunk& chunk : step_.chunks()) list(chunk.notes);
  }

  void list(Buffer<Note>& notes) {
    const std::size_t first = entries_.size();
    entries_.resize(first + notes.size());
    for (std::size_t i = 0; i < notes.size(); ++i) {
      prefetch_all(notes.data(), i + kAhead);
      Note& note = notes[i];
      entries_[first + i] = {key_of(note.event, note.feature),
                             generations_of(note.event),
                             note.event.time,
                             &note,
                             note.passing,
                             world_.rules.get(note.event.src_layer, note.event.dst_layer).stay};
    }
  }

  [[nodiscard]] std::size_t home_of(std::uint64_t key) const {
    return ((key ^ key >> 29U) * 0x9e3779b97f4a7c15U >> 32U) & (step_.note_table.size() - 1);
  }

  /// The contact's cell in the table, which holds the number of its entry or `kNothing`.
  std::uint32_t& cell_of(std::uint64_t key) {
    for (std::size_t at = home_of(key);; ++at) {
      std::uint32_t& cell = step_.note_table[at & (step_.note_table.size() - 1)];
      if (cell == kNothing || entries_[cell].key == key) return cell;
    }
  }

  /// Leaves one entry for each contact.
  void fill_table() {
    step_.note_table.assign(std::bit_ceil(3 * entries_.size() + 1), kNothing);
    std::uint32_t kept = 0;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (i + kAhead < entries_.size()) prefetch(&step_.note_table[home_of(entries_[i + kAhead].key)]);
      std::uint32_t& cell = cell_of(entries_[i].key);
      if (cell == kNothing) {
        if (kept != i) entries_[kept] = entries_[i];
        cell = kept++;
      } else {
        NoteEntry& entry = entries_[cell];
        absorb(*entry.note, *entries_[i].note);
        entry.time = entry.note->event.time;
        entry.passing = entry.note->passing;
      }
    }
    entries_.resize(kept);
  }

  /// Lists the last step's contacts that have not gone on as a crowd's stays.
  void list_open_contacts() {
    const EventRecords& old = world_.log.previous;
    Buffer<std::uint32_t>& records = step_.ended;
    list_open_records(records);
    step_.open_contacts.clear();
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (i + kAhead < records.size()) prefetch_all(old.events.data(), records[i + kAhead]);
      const CollisionEvent& event = old.events[records[i]];
      if (event.phase == Phase::kEnd) continue;
      step_.open_contacts.emplace_back(key_of(event, old.features[records[i]]), generations_of(event),
                                       records[i]);
    }
  }

  /// Of the open contacts, the noted ones stay and the rest end.
  void find_ends() {
    const std::span<const OpenContact> open = step_.open_contacts;
    step_.ended.clear();
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (i + 2 * kAhead < open.size()) {
        prefetch(&step_.note_table[home_of(open[i + 2 * kAhead].key)]);
        const std::uint32_t number = step_.note_table[home_of(open[i + kAhead].key)];
        prefetch_line(entries_.data(), std::min<std::size_t>(number, entries_.size()));
      }
      const std::uint32_t number = cell_of(open[i].key);
      if (number == kNothing || entries_[number].generations != open[i].generations) {
        step_.ended.push_back(open[i].record);
      } else {
        keep(entries_[number]);
      }
    }
  }

  void keep(NoteEntry& entry) {
    entry.passing = false;
    hidden_ += std::exchange(entry.stays, true) || entry.shows_stays ? 0 : 1;
  }

  void list_open_records(Buffer<std::uint32_t>& records) const {
    const std::string_view marks(reinterpret_cast<const char*>(step_.continued.data()),
                                 step_.continued.size());
    records.clear();
    for (std::size_t at = marks.find('\0'); at < marks.size(); at = marks.find('\0', at)) {
      for (; at < marks.size() && marks[at] == 0; ++at) records.push_back(static_cast<std::uint32_t>(at));
    }
  }

  void drop_near_misses() {
    const NoteEntry* end = std::remove_if(entries_.begin(), entries_.end(),
                                          [](const NoteEntry& entry) { return entry.passing; });
    entries_.resize(static_cast<std::size_t>(end - entries_.begin()));
  }

  /// Times are spread evenly or are 0, so a counting sort leaves little to do.
  void sort_by_time() {
    const std::size_t count = entries_.size();
    const auto bucket_of = [&](double time) {
      return static_cast<std::size_t>(std::clamp(time, 0.0, 1.0) * static_cast<double>(count)) +
             (time > 0 ? 1 : 0);
    };
    Buffer<std::uint32_t>& ends = step_.time_buckets;
    ends.assign(count + 3, 0);
    for (const NoteEntry& entry : entries_) ++ends[bucket_of(entry.time) + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    Buffer<NoteEntry>& sorted = step_.sorted_notes;
    sorted.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      if (i + kAhead < count) prefetch_all(sorted.data(), ends[bucket_of(entries_[i + kAhead].time)]);
      sorted[ends[bucket_of(entries_[i].time)]++] = entries_[i];
    }
    const auto earlier = [](const NoteEntry& a, const NoteEntry& b) {
      return a.time != b.time ? a.time < b.time : a.key < b.key;
    };
    for (std::size_t i = ends[0] + 1; i < count; ++i) {
      if (!earlier(sorted[i], sorted[i - 1])) continue;
      const std::size_t bucket = bucket_of(sorted[i].time);
      std::sort(sorted.data() + ends[bucket - 1], sorted.data() + ends[bucket], earlier);
      i = ends[bucket];
    }
  }

  WorldState& world_;
  StepData& step_;
  Buffer<NoteEntry>& entries_;
  std::uint32_t hidden_ = 0;
};

}  // namespace

std::uint32_t match_notes(WorldState& world) { return NoteMatcher(world).run(); }

}  // namespace jostle::detail
