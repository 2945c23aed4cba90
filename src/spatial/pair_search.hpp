#pragma once

#include <jostle/spatial/find_pairs.hpp>

#include "core/parallel.hpp"
#include "spatial/pair_set.hpp"
#include "spatial/torus.hpp"

#include <memory>
#include <optional>

namespace jostle::detail {

/// The search for pairs within one set or between two, cut into tasks that give finished pairs.
class PairSearch {
 public:
  template <class Set>
  PairSearch(Set set, const PairOptions& options) : PairSearch(options) {
    first_.emplace(set, options, *executor_);
  }
  template <class Set>
  PairSearch(Set first, Set second, const PairOptions& options) : PairSearch(first, options) {
    second_.emplace(second, options, *executor_);
  }
  PairSearch(const PairSearch&) = delete;
  PairSearch& operator=(const PairSearch&) = delete;
  ~PairSearch();

  [[nodiscard]] Executor& executor() const { return *executor_; }
  [[nodiscard]] std::size_t item_count() const { return first().discs().radii.size(); }
  [[nodiscard]] std::size_t task_count() const;
  void run(std::size_t task, PairCallback receive) const;

 private:
  explicit PairSearch(const PairOptions& options);

  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): every public constructor sets it
  [[nodiscard]] const PairSet& first() const { return *first_; }
  [[nodiscard]] const PairSet& target() const { return second_ ? *second_ : first(); }
  [[nodiscard]] std::size_t inner_task_count() const { return second_ ? 0 : first().index().task_count(); }
  void probe(Range places, Vec2 shift, PairCallback receive) const;
  void finish(std::span<Pair> batch, Vec2 shift, PairCallback receive) const;
  [[nodiscard]] bool confirms(Pair pair, Vec2 shift) const;

  Proximity proximity_;
  Torus torus_;
  std::shared_ptr<Executor> executor_;
  std::optional<PairSet> first_;
  std::optional<PairSet> second_;
};

}  // namespace jostle::detail
