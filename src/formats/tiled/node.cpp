#include "formats/tiled/node.hpp"

#include <jostle/core/limits.hpp>

#include "core/check.hpp"
#include "formats/number.hpp"
#include "formats/strings.hpp"
#include "formats/tiled/fault.hpp"

#include <cmath>

namespace jostle::detail::tiled {

std::optional<double> parse_coordinate(std::string_view text) {
  const std::optional<double> number = parse_finite_number(trimmed(text));
  return number && is_coordinate(*number) ? number : std::nullopt;
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "true" || word == "1" || word == "yes") return true;
  if (word == "false" || word == "0" || word == "no") return false;
  return std::nullopt;
}

std::string class_of(const Node& node, std::string_view fallback) {
  return node.text("class", node.text("type", fallback));
}

const Node* Node::value(std::string_view key) const {
  for (const Node& child : children) {
    if (child.is_value() && child.name == key) return &child;
  }
  return nullptr;
}

const Node* Node::part(std::string_view key) const {
  for (const Node& child : children) {
    if (!child.is_value() && child.name == key) return &child;
  }
  return nullptr;
}

std::vector<const Node*> Node::items(std::string_view element, std::string_view list) const {
  std::vector<const Node*> found;
  if (kind == Kind::kElement) {
    for (const Node& child : children) {
      if (!child.is_value() && child.name == element) found.push_back(&child);
    }
  } else if (const Node* members = part(list)) {
    for (const Node& child : members->children) {
      if (child.kind != Kind::kRecord) child.fail("each item of " + std::string(list) + " must be an object");
      found.push_back(&child);
    }
  } else if (const Node* other = value(list)) {
    other->reject("be a list");
  }
  return found;
}

const Node* Node::filled(std::string_view key) const {
  const Node* found = value(key);
  return found != nullptr && !found->content.empty() ? found : nullptr;
}

std::string Node::text(std::string_view key, std::string_view fallback) const {
  const Node* found = filled(key);
  return found != nullptr ? found->content : std::string(fallback);
}

bool Node::flag(std::string_view key, bool fallback) const {
  const Node* found = filled(key);
  if (found == nullptr) return fallback;
  const std::optional<bool> result = parse_flag(found->content);
  if (!result) found->reject("be true or false");
  return *result;
}

double Node::number(std::string_view key, double fallback) const {
  const Node* found = filled(key);
  if (found == nullptr) return fallback;
  const std::optional<double> result = parse_coordinate(found->content);
  if (!result) found->reject("be a number such as 12.5, within " + to_text(limits::kMaxCoordinate) + " of 0");
  return *result;
}

Vec2 Node::vector(std::string_view x, std::string_view y, Vec2 fallback) const {
  return {number(x, fallback.x), number(y, fallback.y)};
}

std::int64_t Node::whole(std::string_view key, std::int64_t least, std::int64_t most,
                         std::optional<std::int64_t> fallback) const {
  const Node* found = filled(key);
  if (found == nullptr) {
    if (!fallback) fail(std::string(key) + " is missing");
    return *fallback;
  }
  const std::optional<double> result = parse_coordinate(found->content);
  if (!result || std::floor(*result) != *result || *result < static_cast<double>(least) ||
      *result > static_cast<double>(most)) {
    found->reject("be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return static_cast<std::int64_t>(*result);
}

std::size_t Node::choice(std::string_view key, std::initializer_list<std::string_view> words) const {
  const Node* found = filled(key);
  if (found == nullptr) return 0;
  std::string list;
  std::size_t index = 0;
  for (const std::string_view word : words) {
    if (found->content == word) return index;
    ++index;
    if (!list.empty()) list += index == words.size() ? " or " : ", ";
    list += word;
  }
  found->reject("be " + list);
}

void Node::fail(const std::string& cause) const { throw Fault(line, cause); }

void Node::reject(const std::string& requirement) const {
  fail(name + " is " + in_quotes(content) + ", but must " + requirement);
}

}  // namespace jostle::detail::tiled
