#pragma once

#include <jostle/world/event.hpp>

#include "core/buffer.hpp"
#include "core/parallel.hpp"
#include "world/body_index.hpp"
#include "world/body_store.hpp"
#include "world/event_log.hpp"
#include "world/step/body_kernels.hpp"
#include "world/step/contact_batch.hpp"
#include "world/step/paths.hpp"
#include "world/step/stay_kernels.hpp"
#include "world/terrain/wall_set.hpp"

#include <array>
#include <cstdint>
#include <vector>

// What the phases of a step hand to each other. Only `identities` outlives the step, and memory to reuse.

namespace jostle::detail {

/// Slots in a chunk. It is fixed, so that the work is cut up alike for any number of threads.
inline constexpr std::uint32_t kChunkSize = 2048;

/// The figures of a contact, seen from the first of its two bodies.
struct Meeting {
  Vec2 normal;
  Vec2 point;
  double depth = 0;
  double time = 0;
  double approach_speed = 0;  ///< From the mean velocities over the step.
  double impulse = 0;
};

/// A contact that is told from the last step's by its ids, which is slower than by its entry in the history.
struct Note {
  CollisionEvent event;
  std::uint32_t entry = kNothing;  ///< Its pair's entry in the new history, if it has one.
  std::uint8_t feature = kWholePair;
  bool passing =
      false;  ///< It only started within the tolerance: enough to keep a contact, but not to begin one.
};

/// What it takes to match a note with the last step's contacts.
struct NoteEntry {
  std::uint64_t key = 0;
  std::uint64_t generations = 0;
  double time = 0;
  Note* note = nullptr;
  bool passing = false;
  bool shows_stays = false;
  bool stays = false;
};

/// The same of a contact of the last step.
struct OpenContact {
  std::uint64_t key = 0;
  std::uint64_t generations = 0;
  std::uint32_t record = 0;
};

/// A wall, as the solver sees it.
struct WallContact {
  std::uint32_t slot = 0;
  float normal_x = 0;
  float normal_y = 0;
  float gap = 0;
  float friction = 0;
  float push = 0;
  float drag = 0;
  float total_push = 0;
};

/// A pair that has an impact in this step, or may get one when either is deflected.
struct Link {
  std::array<std::uint32_t, 2> slots{};
  std::array<std::uint32_t, 2> next{kNothing, kNothing};  ///< The next link of each body.
  std::uint32_t impacts = 0;
  double first_time =
      -1;  ///< Of the impact found before any was played; negative if none, or once it is queued.

  [[nodiscard]] std::uint32_t next_of(std::uint32_t slot) const { return next[slots[0] == slot ? 0 : 1]; }
  [[nodiscard]] std::uint32_t partner_of(std::uint32_t slot) const { return slots[0] ^ slots[1] ^ slot; }
};

struct alignas(8) ImpactBody {
  std::uint32_t first_link = kNothing;
  std::uint16_t wall_impacts = 0;
  bool awaits_wall = false;  ///< It is in its chunk's `wall_impacts`.
  bool clustered = false;
};

/// A coming impact, valid while neither body has been deflected since.
struct Impact {
  double time = 0;
  std::uint32_t slot = 0;
  std::uint32_t link = kNothing;  ///< `kNothing` for an impact on a wall.
  std::array<std::uint32_t, 2> versions{};
};

/// Whether a pair goes on being in contact with no note, and if so whether its rule shows that.
enum class Stay : std::uint8_t { kNone, kVisible, kHidden, kDoubtful };

/// A run of slots with the pairs that start in it: the unit of parallel work.
struct alignas(64) Chunk {
  Range slots;
  Census census;
  Buffer<Pair> pairs;  ///< Sorted, with `a < b`.
  std::uint32_t first_entry = 0;
  Buffer<Pair> irregular_pairs;  ///< Found by other tasks, and merged into `pairs`.

  Buffer<Link> links;
  Buffer<Impact> wall_impacts;  ///< In order of slot.
  bool has_impacts = false;

  BatchRange batches;
  float largest_push = 0;
  std::uint32_t near_end = 0;         ///< Its contacts touch slots from `slots.begin` up to this,
  Buffer<std::uint32_t> far_slots;    ///< and perhaps around these.
  Buffer<WallContact> wall_contacts;  ///< In order of slot.
  Buffer<Wall> walls;                 ///< Beside `wall_contacts`.

  Buffer<std::uint32_t> unusual_slots;  ///< Those that the vector loop of `move` left out.
  DiscList strays;
  std::array<double, kGroupCount> slacks{};  ///< By crowd.

  Buffer<Note> notes;
  Buffer<Stay> stays;  ///< Beside `pairs`.
  std::uint32_t visible_stays = 0;
  std::uint32_t hidden_stays = 0;
  std::uint32_t first_visible = 0;
  std::uint32_t first_hidden = 0;
  std::size_t bullet_tests = 0;
};

/// One thread's scratch memory.
struct alignas(64) Worker {
  WallSet walls;
  Buffer<std::uint32_t> numbers;
  Buffer<std::uint32_t> slots;
  Buffer<std::uint32_t> old_entries;
  PathSearch search;
  std::array<Buffer<std::uint32_t>, 4> pairs_by_way;
  Buffer<Pair> pairs;
};

/// A character during a step.
struct Rider {
  std::uint32_t handle = 0;
  std::uint32_t floor = kNothing;  ///< The handle of the moving body that it stands on.
  Motion own;                      ///< From before the step.
};

struct StepData {
  double dt = 0;
  Census census;
  bool pairs_report = false;  ///< Whether any two moving bodies can make an event.

  std::vector<Chunk> all_chunks;  ///< Those past `chunk_count` only keep their memory.
  std::size_t chunk_count = 0;
  std::vector<Worker> workers;

  Buffer<Rider> riders;

  DiscList discs;        ///< By old slot. They borrow the memory of the solver's bodies.
  DiscList crowd_discs;  ///< The same without the removed bodies, crowd after crowd.
  Buffer<std::uint32_t> crowd_cursors;
  Buffer<std::uint32_t> old_slots;  ///< By slot.
  Buffer<float> sorted_clearances;
  /// By slot: the mean velocity that the body would have if nothing pushed it, and where it starts. For a
  /// deflected body these are of its last leg, extended back to the start of the step.
  Buffer<Motion> starts;
  Paths paths;
  GroupMask deflected_groups = 0;

  std::vector<Buffer<Pair>> irregular_pairs;  ///< By task.
  std::uint32_t entry_count = 0;              ///< Pairs in all chunks.
  Buffer<std::uint32_t> lanes;                ///< By entry: the pair's place in the batches, or `kNothing`.
  Buffer<std::uint32_t> old_records;          ///< By entry: the pair's place in the last step's event log.
  Buffer<float> total_pushes;                 ///< By entry: over the substeps. Empty if no pair reports.

  Buffer<Link> links;
  Buffer<ImpactBody> impact_bodies;  ///< By slot.
  Buffer<Impact> impacts;            ///< A heap.
  Buffer<std::uint32_t> cluster;

  SolverData solver;
  Buffer<std::uint64_t> granule_waves;
  Buffer<std::uint32_t> wave_of_chunk;
  Buffer<std::uint32_t> wave_chunks;  ///< Chunks in the order solved. Those of one wave share no body.
  Buffer<std::uint32_t> wave_starts;

  /// By slot. They are kept for the next step, which reorders them; clear them when a tag changes.
  Buffer<Identity> identities;
  Buffer<Identity> old_identities;
  Buffer<Note> notes;  ///< From the phases that run on one thread.
  Buffer<std::uint32_t> note_table;
  Buffer<NoteEntry> note_entries;
  Buffer<NoteEntry> sorted_notes;
  Buffer<OpenContact> open_contacts;
  Buffer<std::uint32_t> time_buckets;
  Buffer<std::uint8_t> continued;  ///< By place in the last step's event log: 1 if it needs no end.
  Buffer<std::uint32_t> ended;

  [[nodiscard]] std::span<Chunk> chunks() { return {all_chunks.data(), chunk_count}; }
};

}  // namespace jostle::detail
