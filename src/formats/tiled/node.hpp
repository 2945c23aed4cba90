#pragma once

#include <jostle/core/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::detail::tiled {

/// A part of an XML or JSON file. Tiled uses nearly the same names in both, so one reader serves the two.
/// Members that interpret a value throw `Fault` if it is malformed. As in Tiled, an empty one counts as
/// missing.
struct Node {
  enum class Kind : std::uint8_t { kText, kNumber, kFlag, kElement, kRecord, kList };

  Kind kind = Kind::kText;  ///< An XML attribute is text. Records and lists are JSON's.
  std::uint32_t line = 1;
  std::string name;
  std::string content;  ///< A value as it is written, or an element's own text.
  std::vector<Node> children;
  std::vector<std::uint32_t> ids;  ///< The whole numbers of a list called "data", which can be millions.

  [[nodiscard]] bool is_value() const { return kind < Kind::kElement; }
  /// The attribute or plain member called `key`, or null.
  [[nodiscard]] const Node* value(std::string_view key) const;
  /// The same, but null if it is empty too.
  [[nodiscard]] const Node* filled(std::string_view key) const;
  /// The first element, record or list called `key`, or null.
  [[nodiscard]] const Node* part(std::string_view key) const;
  /// The XML elements called `element`, or what the JSON member `list` holds.
  [[nodiscard]] std::vector<const Node*> items(std::string_view element, std::string_view list) const;

  [[nodiscard]] std::string text(std::string_view key, std::string_view fallback = {}) const;
  [[nodiscard]] bool flag(std::string_view key, bool fallback) const;
  [[nodiscard]] double number(std::string_view key, double fallback = 0) const;
  [[nodiscard]] Vec2 vector(std::string_view x, std::string_view y, Vec2 fallback = {}) const;
  /// A whole number from `least` to `most`. Without a fallback it must be there.
  [[nodiscard]] std::int64_t whole(std::string_view key, std::int64_t least, std::int64_t most,
                                   std::optional<std::int64_t> fallback = {}) const;
  /// The index of the value among `words`; 0 if it is missing.
  [[nodiscard]] std::size_t choice(std::string_view key, std::initializer_list<std::string_view> words) const;

  [[noreturn]] void fail(const std::string& cause) const;
  /// Throws "<name> is <content>, but must <requirement>".
  [[noreturn]] void reject(const std::string& requirement) const;
};

/// The largest id of a tile, with its flip bits, or of an object.
inline constexpr std::int64_t kMaxId = 0xffffffff;

inline constexpr std::string_view kWhiteSpace = " \t\n\r";

/// The class of an object or a tile, which only Tiled 1.9 saves as "class", and the others as "type".
[[nodiscard]] std::string class_of(const Node& node, std::string_view fallback = {});
/// A number within the limit of coordinates.
[[nodiscard]] std::optional<double> parse_coordinate(std::string_view text);
/// "true" and "false", "1" and "0", or "yes" and "no", in any case.
[[nodiscard]] std::optional<bool> parse_flag(std::string_view text);

}  // namespace jostle::detail::tiled
