#include "formats/tiled/role.hpp"

#include "formats/strings.hpp"
#include "formats/tiled/node.hpp"

#include <algorithm>

namespace jostle::detail::tiled {
namespace {

using Value = formats::TiledProperties::Value;

/// "oneway" for `one_way`, `oneWay` and `One-way`.
std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return c == '_' || c == '-' || c == ' '; });
  return plain;
}

/// Before properties had types, "true" was text, and people still type it so.
std::optional<bool> to_flag(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return parse_flag(*text);
  if (const auto* number = std::get_if<double>(&value)) return *number != 0;
  return std::get<bool>(value);
}

std::optional<Side> to_side(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  for (const Side side : {Side::kTop, Side::kBottom, Side::kLeft, Side::kRight}) {
    if (text != nullptr && plain_name(*text) == to_string(side)) return side;
  }
  return std::nullopt;
}

/// The words of "outerWalls_2", in lower case.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  bool after_small = false;
  for (const char c : name) {
    const bool is_small = c >= 'a' && c <= 'z';
    const bool is_capital = c >= 'A' && c <= 'Z';
    if (!is_small && (after_small || !is_capital) && !words.back().empty()) words.emplace_back();
    if (is_small || is_capital) words.back() += lower_case({&c, 1});
    after_small = is_small;
  }
  return words;
}

bool is_solid(const LayerRule& layer, const Marks& object, const Marks& tile, bool is_collision_shape) {
  const std::optional<bool> own = object.over(tile).solid;
  if (layer.chosen) return *layer.chosen && own.value_or(true);
  // A backdrop is painted with the same tiles as the ground, so a layer's "no" beats its tiles' "yes".
  if (layer.marks.solid == false) return object.solid.value_or(false);
  return own.value_or(layer.marks.solid.value_or(layer.named_for_walls || is_collision_shape));
}

}  // namespace

Marks Marks::over(const Marks& outer) const {
  return {solid ? solid : outer.solid, sensor ? sensor : outer.sensor, one_way ? one_way : outer.one_way,
          one_way ? open_side : outer.open_side};
}

Marks read_marks(const PropertySet& properties, std::size_t line, Ledger& ledger) {
  Marks marks;
  for (const auto& [own_name, values] : properties.by_name) {
    if (values.size() != 1) continue;
    const auto& [name, value] = values.front();
    const std::string key = plain_name(name);
    const bool is_one_way = key == "oneway";
    if (!is_one_way && key != "solid" && key != "collides" && key != "sensor") continue;
    const std::optional<Side> side = is_one_way ? to_side(value) : std::nullopt;
    const std::optional<bool> flag = side ? true : to_flag(value);
    if (!flag) {
      ledger.warn(line, "property " + in_quotes(name) + " is ignored: it is " +
                            in_quotes(std::get<std::string>(value)) + ", but must be " +
                            (is_one_way ? "true, false, top, bottom, left or right" : "true or false"));
    } else if (is_one_way) {
      marks.one_way = flag;
      marks.open_side = side.value_or(Side::kTop);
    } else if (key == "sensor") {
      marks.sensor = flag;
    } else {
      marks.solid = *flag || marks.solid.value_or(false);
    }
  }
  if (marks.one_way.value_or(false)) marks.solid = true;
  return marks;
}

bool is_named_for_walls(std::string_view name) {
  constexpr std::size_t kLongestName = 1000;
  const std::vector<std::string> words = words_of(name.substr(0, kLongestName));
  const auto denies = [](const std::string& word) {
    return word == "no" || word == "non" || word == "not" || word.starts_with("nocolli") ||
           word.starts_with("noncolli");
  };
  const auto means_walls = [](const std::string& word) {
    return word == "wall" || word == "walls" || word.find("collision") != std::string::npos ||
           word.starts_with("collid");
  };
  return std::any_of(words.begin(), words.end(), means_walls) &&
         std::none_of(words.begin(), words.end(), denies);
}

Role decide_role(const LayerRule& layer, const Marks& object, const Marks& tile, bool is_collision_shape) {
  const Marks all = object.over(tile).over(layer.marks);
  if (all.sensor.value_or(false)) return {TiledRole::kSensor};
  if (!is_solid(layer, object, tile, is_collision_shape)) return {};
  if (!all.one_way.value_or(false)) return {TiledRole::kSolid};
  return {TiledRole::kSolid, all.open_side};
}

}  // namespace jostle::detail::tiled
