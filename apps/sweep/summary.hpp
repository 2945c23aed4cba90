#pragma once

#include <jostle/outbreak/estimates.hpp>

#include "sweep/ledger.hpp"
#include "sweep/plan.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace jostle::cli {

using outbreak::Estimate;

/// What the finished runs of one combination show. An estimate is absent if no run bears on it.
struct Summary {
  const Combination* combination = nullptr;
  std::size_t runs = 0;
  std::optional<Estimate> died_out;  ///< The share of runs that ended with no zombie, now or to come.
  std::optional<Estimate> humans;    ///< Means at the end.
  std::optional<Estimate> zombies;
  std::optional<Estimate> zombies_if_won;  ///< Over the runs that ended with no human.
  std::size_t runs_at_limit = 0;           ///< Those that took all their `steps`.
  std::optional<Estimate> duration{};
  std::optional<Estimate>
      peak_zombies{};  ///< This and the next two are means over the runs that have a course.
  std::optional<Estimate> peak_time{};
  std::optional<Estimate> escaped{};
};

[[nodiscard]] std::vector<Summary> summarize(const Plan& plan, const Ledger& ledger);

}  // namespace jostle::cli
