#pragma once

#include "world/bodies/step_context.hpp"
#include "world/solver/rigid_batch.hpp"

#include <bit>

namespace jostle::detail {

/// Divides the rigid solver's constraints into batches, by greedy graph colouring.
///
/// Each constraint takes the first colour that neither of its bodies has yet, and each colour is cut into
/// batches. A constraint's colour depends only on those that it is connected to. So a pile moves in the same
/// way whatever else is in the world, awake or asleep.
class ConstraintColoring {
 public:
  /// Forgets the batches.
  void reset(std::size_t body_count);
  /// `a` and `b` are the numbers of the bodies, or `kNothing` for one that no constraint moves.
  void add(std::uint32_t constraint, std::uint32_t a, std::uint32_t b);
  /// Makes batches of what has been added since the last call. They come after the earlier batches.
  void finish_group();

  [[nodiscard]] std::size_t batch_count() const { return counts_.size(); }
  /// How many constraints a batch has.
  [[nodiscard]] std::uint32_t count(std::size_t batch) const { return counts_[batch]; }
  /// The constraint in each lane of a batch. The lanes after the last repeat it.
  [[nodiscard]] std::span<const std::uint32_t, kRigidBatchSize> lanes(std::size_t batch) const {
    return std::span(order_).subspan(batch * kRigidBatchSize).first<kRigidBatchSize>();
  }

  /// The shortest run that `for_each_run` may be asked for.
  static constexpr std::uint32_t kLeastBatchesInRun = 8;
  /// How many spares must follow the motions of so many bodies. A colour has no more constraints than that.
  [[nodiscard]] static std::size_t spare_count(std::size_t body_count) {
    return kSpareStride * (block_count(body_count, kLeastBatchesInRun * kRigidBatchSize) + 1);
  }
  /// Calls `task(a range of batches, their spare's offset)` for the batches from `first`, which starts a
  /// group. It takes one colour after another, and cuts a large one into parallel runs of at least
  /// `run_size`. The runs are the same in each call.
  template <class Task>
  void for_each_run(const StepContext& context, std::uint32_t run_size, std::uint32_t first,
                    const Task& task) const;

 private:
  /// Threads write to their spares, so each is on a cache line of its own.
  static constexpr std::uint32_t kSpareStride = 64 / sizeof(FloatTwist);

  struct Used {
    std::uint32_t colors = 0;  ///< A bit for each of the first colours.
    std::uint32_t beyond = 0;  ///< How many of the colours after those it has taken or passed over.
  };
  struct Colored {
    std::uint32_t constraint = 0;
    std::uint32_t color = 0;
  };

  Buffer<Used> used_;  // By number.
  Buffer<Colored> group_;
  Buffer<std::uint32_t> sizes_;  // By colour.
  Buffer<Range> colors_;         // The batches of each.
  Buffer<std::uint32_t> order_;
  Buffer<std::uint32_t> counts_;  // By batch.
};

template <class Task>
void ConstraintColoring::for_each_run(const StepContext& context, std::uint32_t run_size, std::uint32_t first,
                                      const Task& task) const {
  JOSTLE_ASSERT(run_size >= kLeastBatchesInRun);
  if (context.worker_count == 1) return task(Range{first, static_cast<std::uint32_t>(batch_count())}, 0U);
  for (const Range color : colors_) {
    if (color.begin < first) continue;
    const std::uint32_t runs = std::max(1U, color.size() / run_size);
    const auto start_of = [&](std::uint64_t run) {
      return color.begin + static_cast<std::uint32_t>(color.size() * run / runs);
    };
    parallel_for_workers(*context.executor, context.worker_count, runs, [&](std::size_t run, std::size_t) {
      task(Range{start_of(run), start_of(run + 1)}, static_cast<std::uint32_t>(kSpareStride * (run + 1)));
    });
  }
}

inline void ConstraintColoring::add(std::uint32_t constraint, std::uint32_t a, std::uint32_t b) {
  JOSTLE_ASSERT(a != kNothing || b != kNothing);
  constexpr std::uint32_t kBits = 32;
  Used& first = used_[a == kNothing ? b : a];
  Used& second = used_[b == kNothing ? a : b];
  auto color = static_cast<std::uint32_t>(std::countr_one(first.colors | second.colors));
  if (color < kBits) {
    first.colors |= 1U << color;
    second.colors |= 1U << color;
  } else {
    color += std::max(first.beyond, second.beyond);
    first.beyond = second.beyond = color - kBits + 1;
  }
  while (sizes_.size() <= color) sizes_.push_back(0);
  ++sizes_[color];
  group_.emplace_back(constraint, color);
}

}  // namespace jostle::detail
