#include "contacts/roster.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/formats/csv.hpp>

#include <algorithm>
#include <bit>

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

// Ids are UTF-8. This takes the first character off one that is not empty.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto ones = static_cast<unsigned>(std::countl_one(lead));
  const std::string_view bytes = text.substr(0, std::max(ones, 1U));
  char32_t character = lead & (0x7FU >> ones);
  for (const char byte : bytes.substr(1))
    character = character << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  text.remove_prefix(bytes.size());
  return character;
}

// Without case, the full-width forms of East Asian keyboards, spaces and full stops at the ends, and the ".0"
// that pandas gives to whole numbers in a column with a gap.
std::u32string plain_spelling(std::string_view text) {
  constexpr char32_t kFullWidthOffset = U'\uFF01' - U'!';
  std::u32string plain;
  while (!text.empty()) {
    char32_t character = take_character(text);
    if (character >= U'\uFF01' && character <= U'\uFF5E') character -= kFullWidthOffset;
    plain +=
        character >= U'A' && character <= U'Z' ? static_cast<char32_t>(character - U'A' + U'a') : character;
  }
  plain.erase(plain.find_last_not_of(U" .") + 1);
  plain.erase(0, plain.find_first_not_of(U' '));
  if (plain.ends_with(U".0")) plain.resize(plain.size() - 2);
  return plain;
}

bool is_combining_accent(char32_t character) { return character >= U'\u0300' && character <= U'\u036F'; }

// An accented letter may be one character, or a letter and then its accent, as macOS writes it. Here both
// become the same sign, and so does any other character beyond ASCII.
std::u32string with_accents_hidden(const std::u32string& plain) {
  constexpr char32_t kSign = U'\u0080';
  std::u32string hidden;
  for (const char32_t character : plain) {
    if (is_combining_accent(character) && !hidden.empty()) hidden.pop_back();
    hidden += std::min(character, kSign);
  }
  return hidden;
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
  std::unordered_map<std::u32string, std::string_view> spellings;
  std::unordered_map<std::u32string, std::string_view> with_loose_accents;
  for (const Label& label : ids_) {
    const std::u32string plain = plain_spelling(label.text);
    const std::string_view first = spellings.try_emplace(plain, label.text).first->second;
    if (first != label.text) return std::pair(std::string(first), label.text);
    if (std::ranges::any_of(plain, is_combining_accent))
      with_loose_accents.try_emplace(with_accents_hidden(plain), label.text);
  }
  if (with_loose_accents.empty()) return std::nullopt;
  for (const Label& label : ids_) {
    const std::u32string plain = plain_spelling(label.text);
    const auto other = with_loose_accents.find(with_accents_hidden(plain));
    if (other != with_loose_accents.end() && std::ranges::none_of(plain, is_combining_accent))
      return std::pair(std::string(other->second), label.text);
  }
  return std::nullopt;
}

}  // namespace jostle::cli
