#include "contacts/roster.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/formats/csv.hpp>

#include <cctype>

namespace jostle::cli {
namespace {

std::uint32_t intern(std::unordered_map<std::string_view, std::uint32_t>& numbers, std::deque<Label>& labels,
                     const std::string& text) {
  if (const auto found = numbers.find(text); found != numbers.end()) return found->second;
  if (labels.size() == limits::kMaxItems)
    throw Error("there are more than the limit of " + std::to_string(limits::kMaxItems) + " ids");
  const auto number = static_cast<std::uint32_t>(labels.size());
  labels.push_back({text, formats::csv_cell(text), {}});
  Label& label = labels.back();
  label.rank = label_rank(label.text);
  numbers.emplace(label.text, number);
  return number;
}

std::string plain_spelling(std::string text) {
  text.erase(text.find_last_not_of(" .") + 1);
  text.erase(0, text.find_first_not_of(' '));
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace

std::uint32_t Roster::number_of(const std::string& group, const std::string& id) {
  const std::uint32_t group_number = intern(group_numbers_, groups_, group);
  if (group_number == members_.size()) members_.emplace_back();
  const std::uint32_t thing = intern(members_[group_number], ids_, id);
  if (thing == group_of_.size()) group_of_.push_back(group_number);
  return thing;
}

std::optional<std::pair<std::string, std::string>> Roster::find_lookalikes() const {
  std::unordered_map<std::string, std::string_view> spellings;
  for (const Label& label : ids_) {
    const std::string_view first =
        spellings.try_emplace(plain_spelling(label.text), label.text).first->second;
    if (first != label.text) return std::pair(std::string(first), label.text);
  }
  return std::nullopt;
}

}  // namespace jostle::cli
