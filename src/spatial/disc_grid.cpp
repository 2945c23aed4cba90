#include "spatial/disc_grid.hpp"

#include "core/check.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

double magnitude(const Aabb& box) { return std::max(detail::magnitude(box.min), detail::magnitude(box.max)); }

void check_discs(Circles discs, const DiscSpread& spread) {
  if (!spread.has_nan && is_coordinate(magnitude(spread.centers)) && spread.min_radius >= 0 &&
      spread.max_radius <= kMaxRadius) {
    return;
  }
  for (std::size_t i = 0; i < discs.radii.size(); ++i) {
    check_vector({"centers", i}, discs.centers[i]);
    if (!(discs.radii[i] >= 0 && discs.radii[i] <= kMaxRadius)) check_size({"radii", i}, discs.radii[i]);
  }
}

/// About how many vector tests it takes for every disc of `from` to search `to`.
double search_cost(const CellTable& from, const CellTable& to, double within) {
  const double cells_across = 2 * (from.max_radius + to.max_radius + within) * to.layout.inverse_cell + 1;
  const double discs_per_cell = static_cast<double>(to.size()) / to.layout.key_count;
  const double by_rows = cells_across * (1 + cells_across * discs_per_cell / 8);
  const double by_scanning = to.size() / 8.0 + to.layout.key_count / static_cast<double>(to.layout.stride);
  return from.size() * (4 + std::min(by_rows, by_scanning));
}

}  // namespace

void DiscGrid::build(Circles discs, Proximity proximity, Executor& executor) {
  proximity_ = proximity;
  level_count_ = 0;
  order_.clear();
  tasks_.clear();
  irregular_tasks_ = 0;
  if (discs.radii.empty()) return;
  const DiscSpread spread = measure(discs, executor);
  check_discs(discs, spread);
  order_.resize(discs.radii.size());

  constexpr std::size_t kTooFewToSplit = 128;
  constexpr double kAlikeInSize = 1.25;
  const double for_smallest = 2 * half_cell(spread.min_radius, proximity.within, 0);
  const double for_largest = smallest_cell(spread);
  const double roomy = choose_cell_size(discs.centers, spread.centers, for_smallest);
  if (for_largest <= kAlikeInSize * roomy || discs.radii.size() <= kTooFewToSplit) {
    add_level(discs, nullptr, spread, std::max(roomy, for_largest), executor);
  } else {
    size_levels_.split(discs, proximity.within, for_smallest / 2, for_largest / 2, executor);
    for (std::size_t level = 0; level < size_levels_.count(); ++level) {
      const Circles members = size_levels_.discs(level);
      const DiscSpread own = measure(members, executor);
      const double cell_size = choose_cell_size(members.centers, own.centers, smallest_cell(own));
      add_level(members, size_levels_.labels(level), own, cell_size, executor);
    }
  }
  plan_tasks();
}

DiscSpread DiscGrid::measure(Circles discs, Executor& executor) {
  constexpr std::size_t kBlockSize = 16384;
  block_spreads_.resize(block_count(discs.radii.size(), kBlockSize));
  parallel_blocks(executor, discs.radii.size(), kBlockSize, [&](std::size_t block, Range range) {
    block_spreads_[block] = measure_discs(
        {discs.centers.subspan(range.begin, range.size()), discs.radii.subspan(range.begin, range.size())});
  });
  DiscSpread all = block_spreads_[0];
  for (const DiscSpread& part : block_spreads_) {
    all = {merged(all.centers, part.centers), std::min(all.min_radius, part.min_radius),
           std::max(all.max_radius, part.max_radius), all.has_nan || part.has_nan};
  }
  return all;
}

double DiscGrid::smallest_cell(const DiscSpread& spread) const {
  return 2 * half_cell(spread.max_radius, proximity_.within, magnitude(spread.centers));
}

void DiscGrid::add_level(Circles discs, const std::uint32_t* labels, const DiscSpread& spread,
                         double cell_size, Executor& executor) {
  const std::uint32_t first_place =
      level_count_ == 0 ? 0 : levels().back().first_place + levels().back().size();
  if (level_count_ == tables_.size()) tables_.emplace_back();
  CellTable& table = tables_[level_count_];
  table.layout = CellLayout(spread.centers, cell_size, discs.radii.size());
  table.max_radius = spread.max_radius;
  table.first_place = first_place;
  sorter_.sort(discs, labels, table, &order_[first_place], executor);
  ++level_count_;
}

void DiscGrid::plan_tasks() {
  for (std::uint32_t level = 0; level < level_count_; ++level) {
    if (tables_[level].layout.folded) tasks_.push_back({Task::Kind::kAcrossFold, level, level, {}});
    for (std::uint32_t finer = 0; finer < level; ++finer) {
      const bool coarse_searches = search_cost(tables_[level], tables_[finer], proximity_.within) <=
                                   search_cost(tables_[finer], tables_[level], proximity_.within);
      add_tasks(Task::Kind::kAcrossLevels, coarse_searches ? level : finer, coarse_searches ? finer : level);
    }
  }
  irregular_tasks_ = tasks_.size();
  for (std::uint32_t level = 0; level < level_count_; ++level) add_tasks(Task::Kind::kForward, level, level);
}

void DiscGrid::add_tasks(Task::Kind kind, std::uint32_t level, std::uint32_t other_level) {
  const std::size_t task_size = kind == Task::Kind::kForward ? 16384 : 4096;
  const std::size_t size = tables_[level].size();
  for (std::size_t block = 0; block < block_count(size, task_size); ++block) {
    tasks_.push_back({kind, level, other_level, block_range(block, size, task_size)});
  }
}

void DiscGrid::find_pairs(std::size_t task, PairBuffer& out) const {
  const auto& [kind, level, other_level, range] = tasks_[task];
  switch (kind) {
    case Task::Kind::kAcrossFold:
      return pair_across_fold(tables_[level], proximity_, out);
    case Task::Kind::kAcrossLevels:
      return pair_tables(tables_[level], range, tables_[other_level], proximity_, out);
    case Task::Kind::kForward:
      return pair_forward(tables_[level], range, proximity_, out);
  }
}

void DiscGrid::find_forward_pairs(Range places, PairBuffer& out) const {
  for (const CellTable& table : levels()) {
    const std::uint32_t begin = std::max(places.begin, table.first_place);
    const std::uint32_t end = std::min(places.end, table.first_place + table.size());
    if (begin < end)
      pair_forward(table, {begin - table.first_place, end - table.first_place}, proximity_, out);
  }
}

void DiscGrid::probe(Vec2 center, double radius, std::uint32_t label, PairBuffer& out) const {
  for (const CellTable& table : levels()) pair_disc({center, radius, label}, table, proximity_, out);
}

void DiscGrid::probe_paths(std::span<const DiscPath> paths, PairBuffer& out) const {
  for (const CellTable& table : levels()) pair_paths(paths, table, out);
}

void DiscGrid::query(const Aabb& box, FunctionRef<void(std::uint32_t)> visit) const {
  for (const CellTable& table : levels()) {
    const Aabb loose = expanded(box, 2 * rounding_margin(magnitude(box) + table.max_radius));
    RunCursor runs(table, table.window(box, 0));
    for (Range run; runs.next(run);) {
      for (std::uint32_t i = run.begin; i < run.end; ++i) {
        const double apart = std::max(std::max(loose.min.x - table.x[i], table.x[i] - loose.max.x),
                                      std::max(loose.min.y - table.y[i], table.y[i] - loose.max.y));
        if (apart <= table.radius[i]) visit(table.first_place + i);
      }
    }
  }
}

}  // namespace jostle::detail
