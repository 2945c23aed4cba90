#pragma once

#include "core/buffer.hpp"
#include "core/parallel.hpp"
#include "spatial/cell_kernels.hpp"
#include "spatial/cell_sort.hpp"
#include "spatial/cell_table.hpp"
#include "spatial/disc_index.hpp"
#include "spatial/size_levels.hpp"

#include <optional>
#include <vector>

namespace jostle::detail {

/// The spatial hash for discs that are indexed all at once: one `CellTable` for each level of size.
class DiscGrid final : public DiscIndex {
 public:
  void build(Circles discs, Proximity proximity, Executor& executor) override;
  [[nodiscard]] std::span<const std::uint32_t> order() const override { return order_; }
  [[nodiscard]] std::size_t task_count() const override { return tasks_.size(); }
  void find_pairs(std::size_t task, PairBuffer& out) const override;
  void probe(Vec2 center, double radius, std::uint32_t label, PairBuffer& out) const override;
  void probe_paths(std::span<const DiscPath> paths, PairBuffer& out) const override;
  void query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const override;

  // The pairs come in two parts, for a caller that wants them sorted without sorting them all.

  /// Nearly all pairs: those of the given places with later ones of their level, in ascending order.
  void find_forward_pairs(Range places, PairBuffer& out) const;
  /// The rest are found by the first this many tasks.
  [[nodiscard]] std::size_t irregular_task_count() const { return irregular_tasks_; }

  struct LevelPair {
    const CellTable* coarse = nullptr;
    const CellTable* fine = nullptr;
    bool is_first = false;  ///< Among the tasks that pair these two.
  };
  /// Nothing unless the task pairs two levels.
  [[nodiscard]] std::optional<LevelPair> levels_of_task(std::size_t task) const {
    const auto& [kind, level, other_level, range] = tasks_[task];
    if (kind != Task::Kind::kAcrossLevels) return std::nullopt;
    return LevelPair{&tables_[std::max(level, other_level)], &tables_[std::min(level, other_level)],
                     range.begin == 0};
  }

  [[nodiscard]] std::span<const CellTable> levels() const { return {tables_.data(), level_count_}; }

 private:
  struct Task {
    enum class Kind : std::uint8_t { kAcrossFold, kAcrossLevels, kForward };
    Kind kind = Kind::kForward;
    std::uint32_t level = 0;
    std::uint32_t other_level = 0;
    Range range;
  };

  [[nodiscard]] DiscSpread measure(Circles discs, Executor& executor);
  [[nodiscard]] double smallest_cell(const DiscSpread& spread) const;
  void add_level(Circles discs, const std::uint32_t* labels, const DiscSpread& spread, double cell_size,
                 Executor& executor);
  void plan_tasks();
  void add_tasks(Task::Kind kind, std::uint32_t level, std::uint32_t other_level);

  Proximity proximity_;
  std::vector<CellTable> tables_;  // Those past `level_count_` only keep their memory.
  std::size_t level_count_ = 0;
  Buffer<std::uint32_t> order_;
  Buffer<Task> tasks_;
  std::size_t irregular_tasks_ = 0;
  Buffer<DiscSpread> block_spreads_;
  SizeLevels size_levels_;
  CellSorter sorter_;
};

}  // namespace jostle::detail
