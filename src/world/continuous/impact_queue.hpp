#pragma once

#include "world/continuous/impact_graph.hpp"
#include "world/continuous/simultaneous.hpp"
#include "world/continuous/time_of_impact.hpp"
#include "world/narrow_phase/touching_pair.hpp"

namespace jostle::detail {

/// Plays impacts in time order, as an event-driven simulation does.
///
/// The earliest impact is taken from a heap, its bodies are put on new legs, and their next impacts are
/// queued. A queued impact that a deflection has made stale is dropped when its turn comes, which is
/// cheaper than finding and removing it. Impacts at the same moment that share bodies are resolved together.
class ImpactQueue {
 public:
  /// Plays the chunks' first impacts and all that follow from them. It appends those that report to
  /// `touching`.
  void play(const PerChunk<FirstImpacts>& first, const TimeOfImpact& next_impact, SweptBodies& bodies,
            Clearances& clearances, BodyIndex& index, TouchingPairs& touching);

 private:
  class Run;

  /// A body in the graph.
  struct alignas(8) Node {
    std::uint32_t first_edge = kNothing;
    std::uint16_t wall_impacts = 0;  ///< How many it has had.
    bool awaits_wall : 1 = false;    ///< It is in its chunk's `on_walls`.
    bool in_island : 1 = false;
    bool has_unrevisited_edges : 1 = false;  ///< A deflection has left some of its edges untested.
    bool plays_singly = false;  ///< It has been in a group that was too large, which is not gathered again.
  };

  Buffer<ImpactEdge> edges_;
  Buffer<Node> nodes_;  // By slot.
  Buffer<QueuedImpact> heap_;
  Buffer<std::uint32_t> island_;
  SimultaneousImpacts group_;
  WallSet walls_;
  PathSearch search_;
};

}  // namespace jostle::detail
