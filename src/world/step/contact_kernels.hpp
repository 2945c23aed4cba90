#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "world/contact_history.hpp"
#include "world/step/contact_batch.hpp"

#include <array>
#include <cstdint>
#include <span>

// The vector loops that turn pairs into contacts.

namespace jostle::detail {

/// Colours that share no body, and then one for the pairs that find none free, which are solved one by one.
inline constexpr std::uint32_t kWideColors = 31;
inline constexpr std::uint32_t kColors = kWideColors + 1;
using ColorCounts = std::array<std::uint32_t, kColors>;

/// Bodies this many slots apart share their record of used colours. That can only cost a colour, and keeps
/// the table in the first cache.
inline constexpr std::uint32_t kColorMasks = 4096;

struct PairSurvey {
  std::span<const Pair> pairs;
  const std::uint32_t* old_slots = nullptr;
  std::uint32_t* used_colors = nullptr;  ///< `kColorMasks` zeros, or one for each slot.
  /// Gets each pair's place among the pairs of its colour, times `kColors`, plus the colour.
  std::uint32_t* seats = nullptr;
  bool skips_marked = false;  ///< Whether `seats` comes with `kNothing` for pairs that get no colour.
  std::uint32_t* old_entries = nullptr;  ///< Gets each pair's entry in the history, or `kNothing`.
};

/// Gives each pair the lowest colour that neither body has yet, and looks it up in the history. The first job
/// is one long chain of waits, in which the second is done for nothing.
ColorCounts survey_pairs(const PairSurvey& survey, const ContactHistory& history);

struct PlaneInput {
  std::span<const Motion> starts;
  const Traits* traits = nullptr;
  const float* leg_times = nullptr;  ///< Null if no body has been deflected.
  Vec2 period;
  double dt = 0;
};

/// From the slots of each contact, fills in its share and the plane that `course_of` would give two circles.
void find_planes(const PlaneInput& input, std::span<ContactBatch> batches);

}  // namespace jostle::detail
