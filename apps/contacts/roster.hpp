#pragma once

#include "pairs/labels.hpp"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace jostle::cli {

/// An id or a group, as the table has it.
struct Label {
  std::string text;
  std::string cell;  ///< As CSV has it.
  LabelRank rank;    ///< It points into `text`.
};

/// Numbers the things that are tracked, from 0. One id in two groups is two things.
class Roster {
 public:
  /// Throws `Error` past `limits::kMaxItems`.
  [[nodiscard]] std::uint32_t number_of(const std::string& group, const std::string& id);

  [[nodiscard]] const Label& id(std::uint32_t thing) const { return ids_[thing]; }
  [[nodiscard]] std::uint32_t group_number(std::uint32_t thing) const { return group_of_[thing]; }
  [[nodiscard]] const Label& group(std::uint32_t thing) const { return groups_[group_of_[thing]]; }
  /// Two ids that may be meant as one. They differ only in case, in the width of their letters, in how their
  /// accents are encoded, or in spaces and full stops at their ends.
  [[nodiscard]] std::optional<std::pair<std::string, std::string>> find_lookalikes() const;

 private:
  using Numbers = std::unordered_map<std::string_view, std::uint32_t>;

  // Views point into the labels, which a deque never moves.
  std::deque<Label> ids_;
  std::deque<Label> groups_;
  std::vector<std::uint32_t> group_of_;
  Numbers group_numbers_;
  std::vector<Numbers> members_;  // By group.
};

}  // namespace jostle::cli
