#include "world/step/note_table.hpp"
#include "world/step/notes.hpp"
#include "world/step/pair_events.hpp"
#include "world/step/phases.hpp"

#include <algorithm>
#include <numeric>

// The log is laid out as: the stays of the crowd, the ends, the noted contacts in time order, and then the
// contacts that are not shown.

namespace jostle::detail {
namespace {

constexpr std::uint32_t kAhead = 12;

void find_contacts_of_pairs(WorldState& world) {
  StepData& step = world.step;
  for (Chunk& chunk : step.chunks()) {
    chunk.staying.clear();
    chunk.hidden_stays = 0;
  }
  if (!step.pairs_report) return;
  step.identities.resize(step.starts.size());
  for_each_chunk(world, [&](Chunk& chunk, Worker&) {
    for (std::uint32_t slot = chunk.slots.begin; slot < chunk.slots.end; ++slot) {
      if (slot + kAhead < chunk.slots.end)
        world.bodies.prefetch_identity(world.bodies.moving.traits[slot + kAhead].handle);
      step.identities[slot] = identity_of(world.bodies, world.bodies.moving.traits[slot]);
    }
  });
  for_each_chunk(world, [&](Chunk& chunk, Worker&) { find_pair_contacts(world, chunk); });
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

void enter_notes(Buffer<Note>& notes, NoteTable& table, Buffer<Note*>& fresh) {
  for (std::size_t i = 0; i < notes.size(); ++i) {
    if (i + kAhead < notes.size()) table.prefetch_cell(notes[i + kAhead].event, notes[i + kAhead].feature);
    Note*& cell = table.cell(notes[i].event, notes[i].feature);
    if (cell != nullptr) {
      absorb(*cell, notes[i]);
    } else {
      fresh.push_back(cell = &notes[i]);
    }
  }
}

/// Of the last step's contacts that have not gone on as a crowd's stays, the noted ones stay and the rest
/// end.
void find_ends(WorldState& world, NoteTable& table) {
  const EventRecords& old = world.log.previous;
  Buffer<std::uint32_t>& records = world.step.ended;
  records.clear();
  for (std::uint32_t record = 0; record < old.events.size(); ++record) {
    if (world.step.continued[record] == 0 && old.events[record].phase != Phase::kEnd)
      records.push_back(record);
  }
  std::size_t ended = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (i + 2 * kAhead < records.size()) {
      table.prefetch_cell(old.events[records[i + 2 * kAhead]], old.features[records[i + 2 * kAhead]]);
      table.prefetch_note(old.events[records[i + kAhead]], old.features[records[i + kAhead]]);
    }
    if (Note* note = table.cell(old.events[records[i]], old.features[records[i]])) {
      note->event.phase = Phase::kStay;
    } else {
      records[ended++] = records[i];
    }
  }
  records.resize(ended);
}

/// Lists each noted contact once in `fresh_notes`, as a begin or a stay, and the contacts that are over in
/// `ended`.
void match_notes(WorldState& world) {
  StepData& step = world.step;
  std::size_t count = step.notes.size();
  for (const Chunk& chunk : step.chunks()) count += chunk.notes.size();
  NoteTable table(step.note_table, count);
  step.fresh_notes.clear();
  enter_notes(step.notes, table, step.fresh_notes);
  for (Chunk& chunk : step.chunks()) enter_notes(chunk.notes, table, step.fresh_notes);
  find_ends(world, table);
  const auto is_near_miss = [](const Note* note) {
    return note->passing && note->event.phase == Phase::kBegin;
  };
  Note** kept = std::remove_if(step.fresh_notes.begin(), step.fresh_notes.end(), is_near_miss);
  step.fresh_notes.resize(static_cast<std::size_t>(kept - step.fresh_notes.begin()));
}

/// Fills `sorted_notes`. Times are spread evenly or are 0, so a counting sort leaves little to do.
void sort_notes_by_time(StepData& step) {
  const std::size_t count = step.fresh_notes.size();
  const auto bucket_of = [&](const Note* note) {
    const double time = note->event.time;
    return time > 0 ? 1 + static_cast<std::size_t>(std::min(time, 1.0) * static_cast<double>(count)) : 0;
  };
  Buffer<std::uint32_t>& ends = step.time_buckets;
  ends.assign(count + 3, 0);
  for (const Note* note : step.fresh_notes) ++ends[bucket_of(note) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  step.sorted_notes.resize(count);
  for (Note* note : step.fresh_notes) step.sorted_notes[ends[bucket_of(note)]++] = note;
  const auto earlier = [](const Note* a, const Note* b) {
    if (a->event.time != b->event.time) return a->event.time < b->event.time;
    return std::tuple(a->event.src.index, a->event.dst.index, a->feature) <
           std::tuple(b->event.src.index, b->event.dst.index, b->feature);
  };
  for (std::size_t bucket = 1; bucket <= count + 1; ++bucket) {
    if (ends[bucket] - ends[bucket - 1] < 2) continue;
    std::sort(step.sorted_notes.data() + ends[bucket - 1], step.sorted_notes.data() + ends[bucket], earlier);
  }
}

bool is_shown(const WorldState& world, const CollisionEvent& event) {
  return event.phase != Phase::kStay || world.rules.get(event.src_layer, event.dst_layer).stay;
}

CollisionEvent end_of(CollisionEvent event) {
  event.phase = Phase::kEnd;
  event.depth = event.time = event.approach_speed = event.impulse = 0;
  event.src_crushed = event.dst_crushed = false;
  return event;
}

void write_log(WorldState& world) {
  StepData& step = world.step;
  EventRecords& log = world.log.current;
  std::uint32_t visible = 0;
  for (Chunk& chunk : step.chunks()) {
    chunk.first_visible = visible;
    visible += static_cast<std::uint32_t>(chunk.staying.size()) - chunk.hidden_stays;
  }
  const auto shown_notes = std::count_if(step.fresh_notes.begin(), step.fresh_notes.end(),
                                         [&](const Note* note) { return is_shown(world, note->event); });
  log.visible = visible + step.ended.size() + static_cast<std::size_t>(shown_notes);
  auto hidden = static_cast<std::uint32_t>(log.visible);
  for (Chunk& chunk : step.chunks()) chunk.first_hidden = std::exchange(hidden, hidden + chunk.hidden_stays);
  log.events.resize(hidden + step.fresh_notes.size() - static_cast<std::size_t>(shown_notes));
  log.features.resize(log.events.size());
  world.stats.collisions = log.events.size() - step.ended.size();

  if (step.pairs_report) for_each_chunk(world, [&](Chunk& chunk, Worker&) { write_stays(world, chunk); });
  for (const std::uint32_t record : step.ended) {
    log.features[visible] = world.log.previous.features[record];
    log.events[visible++] = end_of(world.log.previous.events[record]);
  }
  for (std::size_t i = 0; i < step.sorted_notes.size(); ++i) {
    const Note* note = step.sorted_notes[i];
    const Note* ahead = step.sorted_notes[std::min(i + kAhead, step.sorted_notes.size() - 1)];
    prefetch(ahead);
    prefetch(&ahead->event.depth);
    prefetch(&ahead->feature);
    const std::uint32_t record = is_shown(world, note->event) ? visible++ : hidden++;
    log.events[record] = note->event;
    log.features[record] = note->feature;
    if (note->entry != kNothing) world.history.records[note->entry] = record;
  }
}

}  // namespace

void report(WorldState& world) {
  world.log.turn_over();
  world.step.continued.assign(world.log.previous.events.size(), 0);
  find_contacts_of_pairs(world);
  match_notes(world);
  sort_notes_by_time(world.step);
  write_log(world);
}

}  // namespace jostle::detail
