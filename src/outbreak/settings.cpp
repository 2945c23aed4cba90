#include "outbreak/settings.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/formats/text_file.hpp>

#include "outbreak/spelling.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <type_traits>
#include <utility>

// Each type of setting has a `spelt`, a `read`, an `is_allowed` and a `requirement`.

namespace jostle::outbreak {
namespace {

using Drops = std::vector<Drop>;
using Exits = std::vector<Exit>;
using Names = std::vector<std::string>;

std::string spelt(double number) { return spell(number); }
bool read(std::string_view text, double& number) {
  number = read_number(text).value_or(std::numeric_limits<double>::quiet_NaN());
  return true;
}
bool is_allowed(const Setting& setting, double number) {
  return number >= setting.least && number <= setting.most;
}
std::string requirement(const Setting& setting, double /*number*/) {
  return "a number from " + spell(setting.least) + " to " + spell(setting.most);
}

std::string spelt(std::unsigned_integral auto count) { return spell(std::uint64_t{count}); }
template <std::unsigned_integral Count>
bool read(std::string_view text, Count& count) {
  const std::optional<std::uint64_t> number = read_whole_number(text);
  count = static_cast<Count>(number.value_or(0));
  return number == count;
}
bool is_allowed(const Setting& setting, std::unsigned_integral auto count) {
  return static_cast<double>(count) <= setting.most;
}
std::string requirement(const Setting& setting, std::unsigned_integral auto /*count*/) {
  return setting.most < 0x1p64 ? "a whole number from 0 to " + spell(setting.most)
                               : "a whole number, 0 or more";
}

std::string spelt(const std::string& text) { return spell_text(text); }
bool read(std::string_view spelling, std::string& text) {
  text = read_text(spelling);
  return true;
}
bool is_allowed(const Setting& /*setting*/, const std::string& text) {
  return text.size() <= limits::kMaxSettingBytes && text.find('\0') == std::string::npos;
}
std::string requirement(const Setting& /*setting*/, const std::string& /*text*/) {
  return "text of at most " + spell(std::uint64_t{limits::kMaxSettingBytes}) + " bytes";
}

std::string spelt(const Names& names) {
  std::string text(1, '[');
  for (const std::string& name : names) text.append(text.size() > 1 ? ", " : "").append(spell_text(name));
  return text += ']';
}
bool read(std::string_view text, Names& names) {
  names = read_names(text);
  return true;
}
bool is_allowed(const Setting& setting, const Names& names) { return is_allowed(setting, spelt(names)); }
std::string requirement(const Setting& /*setting*/, const Names& /*names*/) {
  return "a list of names, of at most " + spell(std::uint64_t{limits::kMaxSettingBytes}) + " bytes in all";
}

std::string spelt(const Aabb& box) {
  return spell_list(std::array{box.min.x, box.min.y, box.max.x, box.max.y});
}
bool read(std::string_view text, Aabb& box) {
  const std::vector<double> sides = read_list(text).value_or(std::vector<double>());
  if (sides.size() == 4) box = {{sides[0], sides[1]}, {sides[2], sides[3]}};
  return sides.size() == 4;
}
bool is_allowed(const Setting& /*setting*/, const Aabb& box) {
  return box.min.x >= 0 && box.min.x < box.max.x && box.max.x <= 1 && box.min.y >= 0 &&
         box.min.y < box.max.y && box.max.y <= 1;
}
std::string requirement(const Setting& /*setting*/, const Aabb& /*box*/) {
  return "[left, top, right, bottom] of an area, in fractions of the map from 0 to 1";
}

std::string spelt(const Drops& drops) {
  std::string text(1, '[');
  for (const Drop& drop : drops) {
    const std::array numbers{drop.time, drop.position.x, drop.position.y, static_cast<double>(drop.count)};
    text.append("\n  ").append(spell_list(numbers)) += ',';
  }
  return text += drops.empty() ? "]" : "\n]";
}
bool read(std::string_view text, Drops& drops) {
  const auto lists = read_lists(text);
  if (!lists) return false;
  drops.clear();
  for (const std::vector<double>& list : *lists) {
    const auto count = list.size() == 4 ? read_whole_number(spell(list[3])) : std::nullopt;
    if (!count || *count > limits::kMaxDrop) return false;
    drops.push_back({list[0], {list[1], list[2]}, static_cast<std::size_t>(*count)});
  }
  return true;
}
bool is_allowed(const Setting& setting, const Drops& drops) {
  return std::all_of(drops.begin(), drops.end(), [&](const Drop& drop) {
    return is_allowed(setting, drop.time) && is_allowed(setting, std::abs(drop.position.x)) &&
           is_allowed(setting, std::abs(drop.position.y)) && drop.count <= limits::kMaxDrop;
  });
}
std::string requirement(const Setting& /*setting*/, const Drops& /*drops*/) {
  const std::string most = spell(std::uint64_t{limits::kMaxDrop}) + " zombies";
  return "a list of [time, x, y, count], each with a time of 0 or more and at most " + most;
}

std::string spelt(const Exits& exits) {
  std::string text(1, '[');
  for (const auto& [area, capacity] : exits) {
    std::vector<double> numbers{area.min.x, area.min.y, area.max.x, area.max.y};
    if (capacity) numbers.push_back(static_cast<double>(*capacity));
    text.append("\n  ").append(spell_list(numbers)) += ',';
  }
  return text += exits.empty() ? "]" : "\n]";
}
bool read(std::string_view text, Exits& exits) {
  constexpr std::size_t kSides = 4;
  const auto lists = read_lists(text);
  if (!lists) return false;
  for (const std::vector<double>& list : *lists) {
    if (list.size() != kSides && list.size() != kSides + 1) return false;
    exits.push_back({{{list[0], list[1]}, {list[2], list[3]}}});
    if (list.size() == kSides) continue;
    const std::optional<std::uint64_t> capacity = read_whole_number(spell(list.back()));
    if (!capacity || *capacity > limits::kMaxItems) return false;
    exits.back().capacity = static_cast<std::size_t>(*capacity);
  }
  return true;
}
bool is_allowed(const Setting& setting, const Exits& exits) {
  const auto is_span = [&](double low, double high) {
    return low < high && is_allowed(setting, std::abs(low)) && is_allowed(setting, std::abs(high));
  };
  return exits.size() <= limits::kMaxExits && std::ranges::all_of(exits, [&](const Exit& exit) {
           return is_span(exit.area.min.x, exit.area.max.x) && is_span(exit.area.min.y, exit.area.max.y) &&
                  exit.capacity.value_or(0) <= limits::kMaxItems;
         });
}
std::string requirement(const Setting& /*setting*/, const Exits& /*exits*/) {
  return "a list of at most " + spell(std::uint64_t{limits::kMaxExits}) +
         " areas, each [left, top, right, bottom] or [left, top, right, bottom, capacity]";
}

[[noreturn]] void reject(const Setting& setting, std::string_view value, const std::string& requirement) {
  const std::string shown =
      read_number(value) && value.size() < 30 ? std::string(value) : excerpt(read_text(value));
  throw Error(std::string(setting.key) + " is " + shown + ", but must be " + requirement);
}

void check_key(std::string_view key) {
  const std::vector<std::string_view> keys = setting_keys();
  if (std::find(keys.begin(), keys.end(), key) != keys.end()) return;
  throw Error("there is no setting " + excerpt(key) + "; did you mean " + excerpt(nearest_name(key, keys)) +
              '?');
}

}  // namespace

void check_scenario(const Scenario& scenario) {
  for_each_setting(scenario, [](const Setting& setting, const auto& member) {
    if (!is_allowed(setting, member)) reject(setting, spelt(member), requirement(setting, member));
  });
  if (scenario.humans + scenario.zombies > limits::kMaxItems) {
    throw Error("humans and zombies together are past the limit of " +
                spell(std::uint64_t{limits::kMaxItems}));
  }
}

std::vector<std::string_view> setting_keys() {
  std::vector<std::string_view> keys;
  const Scenario any;
  for_each_setting(any, [&](const Setting& setting, const auto& /*member*/) { keys.push_back(setting.key); });
  return keys;
}

void set_setting(Scenario& scenario, std::string_view key, std::string_view value) {
  check_key(key);
  for_each_setting(scenario, [&](const Setting& setting, auto& member) {
    if (setting.key != key) return;
    std::remove_reference_t<decltype(member)> next{};
    if (!read(value, next) || !is_allowed(setting, next)) reject(setting, value, requirement(setting, next));
    member = std::move(next);
  });
}

std::string get_setting(const Scenario& scenario, std::string_view key) {
  check_key(key);
  std::string value;
  for_each_setting(scenario, [&](const Setting& setting, const auto& member) {
    if (setting.key == key) value = spelt(member);
  });
  return value;
}

std::string to_toml(const Scenario& scenario) {
  constexpr std::size_t kCommentColumn = 24;
  std::string text =
      "# A scenario for jostle zombies, in metres and seconds. Any setting may be left out.\n\n";
  std::string_view open_table;
  for_each_setting(scenario, [&](const Setting& setting, const auto& member) {
    const std::size_t name_start = setting.key.find('.') + 1;
    const std::string_view table = setting.key.substr(0, name_start == 0 ? 0 : name_start - 1);
    if (std::exchange(open_table, table) != table) text.append("\n[").append(table).append("]\n");
    std::string line = std::string(setting.key.substr(name_start)) + " = " + spelt(member) + ' ';
    line.resize(std::max(line.size(), kCommentColumn), ' ');
    text.append(line).append("# ").append(setting.meaning) += '\n';
  });
  // TOML is UTF-8, which a name that came from a command line need not be.
  return formats::decode_text("the scenario", std::move(text)).text;
}

}  // namespace jostle::outbreak
