#include "pairs/measures.hpp"

#include <jostle/core/limits.hpp>
#include <jostle/spatial/sphere.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace jostle::cli {
namespace {

using formats::Table;
using AngleNames = std::span<const std::string_view>;

constexpr std::size_t kFirstSize = 2;
constexpr std::size_t kBoxMeasures = 4;

constexpr std::array<std::string_view, 4> kLongitudes{"longitude", "lon", "lng", "long"};
constexpr std::array<std::string_view, 2> kLatitudes{"latitude", "lat"};

// Any word of the heading counts, as in "location-long", "stopLon" or "Lat (deg)".
bool is_named_like(std::string_view heading, AngleNames names) {
  std::string words = " ";
  bool follows_lower_case = false;
  for (const char written : heading) {
    const auto c = static_cast<unsigned char>(written);
    if (follows_lower_case && std::isupper(c) != 0) words += ' ';
    follows_lower_case = std::islower(c) != 0;
    words += std::isalpha(c) != 0 ? static_cast<char>(std::tolower(c)) : ' ';
  }
  words += ' ';
  return words.find(names.front()) != std::string::npos ||
         std::any_of(names.begin(), names.end(),
                     [&](auto name) { return words.find(fmt::format(" {} ", name)) != std::string::npos; });
}

std::size_t center_column(const Table& table, const std::optional<std::string>& given, const char* axis,
                          AngleNames angle_names) {
  if (given) return table.column(*given);
  for (const std::string_view name : angle_names) {
    if (const auto column = table.find_column(name)) return *column;
  }
  return table.column(axis);
}

// Throws if the centres would not be found, but there are columns that are named like longitude and latitude.
void suggest_lon_lat(const Table& table, const PairsArguments& arguments) {
  if (arguments.x || arguments.y || table.find_column("x")) return;
  const auto heading_like = [&](AngleNames names) {
    return std::ranges::find_if(table.header(), [&](const auto& one) { return is_named_like(one, names); });
  };
  const auto has_column = [&](std::string_view name) { return table.find_column(name).has_value(); };
  const auto lon = heading_like(kLongitudes);
  const auto lat = heading_like(kLatitudes);
  if (lon == table.header().end() || lat == table.header().end() || lon == lat) return;
  const bool are_usual =
      std::ranges::any_of(kLongitudes, has_column) && std::ranges::any_of(kLatitudes, has_column);
  if (are_usual && arguments.search.lon_lat) return;
  const auto number = [&](auto heading) { return heading - table.header().begin() + 1; };
  throw Error(fmt::format(R"({}: there is no column "x"; for longitude and latitude, give --lon-lat{})",
                          table.name(),
                          are_usual ? "" : fmt::format(" --x {} --y {}", number(lon), number(lat))));
}

std::optional<std::size_t> radius_column(const Table& table, const PairsArguments& arguments) {
  if (arguments.radius) return std::nullopt;
  if (arguments.radius_column) return table.column(*arguments.radius_column);
  const auto short_name = table.find_column("r");
  const auto long_name = table.find_column("radius");
  if (short_name && long_name) {
    throw Error(table.name() + ": has both a column r and a column radius; choose with --radius-column");
  }
  if (!short_name && !long_name && !arguments.search.within) {
    throw Error(table.name() + ": has no column r or radius; give --radius, --radius-column or --within");
  }
  return short_name ? short_name : long_name;
}

// The least and the greatest value of a measure.
std::pair<double, double> range_of(std::size_t measure, bool lon_lat) {
  if (measure >= kFirstSize) return {0, limits::kMaxCoordinate};
  const double angle = measure == 0 ? kMaxLongitude : kMaxLatitude;
  const double most = lon_lat ? angle : limits::kMaxCoordinate;
  return {-most, most};
}

std::vector<double> read_measure(const Table& table, std::size_t column, std::pair<double, double> range,
                                 bool may_be_empty) {
  const auto [lowest, highest] = range;
  std::vector<double> values = table.numbers(column);
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (std::isnan(values[row]) && !may_be_empty) {
      throw Error(table.describe(row, column) + ", but a number is needed; --skip-empty skips such rows");
    }
    if (values[row] < lowest || values[row] > highest) {
      throw Error(
          fmt::format("{}, but must be from {:g} to {:g}", table.describe(row, column), lowest, highest));
    }
  }
  return values;
}

}  // namespace

bool Measures::is_empty(std::size_t row) const {
  return std::any_of(columns.begin(), columns.end(),
                     [&](const auto& values) { return std::isnan(values[row]); });
}

void Measures::add_shape(Shapes& shapes, std::size_t row) const {
  const Vec2 point{columns[0][row], columns[1][row]};
  shapes.rows.push_back(row);
  if (columns.size() == kBoxMeasures) {
    shapes.boxes.push_back({point, point + Vec2{columns[2][row], columns[3][row]}});
  } else {
    shapes.centers.push_back(point);
    shapes.radii.push_back(columns[2][row]);
  }
}

formats::TableOptions table_options(const PairsArguments& arguments) {
  formats::TableOptions options{arguments.delimiter, arguments.decimal_mark, arguments.box};
  std::vector<std::string>& names = options.expected_names;
  // The usual names mark a header even if the columns are chosen by number.
  if (arguments.box.empty()) names = {arguments.x.value_or("x"), arguments.y.value_or("y"), "x", "y"};
  if (arguments.search.lon_lat) {
    names.insert(names.end(), kLongitudes.begin(), kLongitudes.end());
    names.insert(names.end(), kLatitudes.begin(), kLatitudes.end());
  }
  return options;
}

std::vector<std::size_t> measure_columns(const Table& table, const PairsArguments& arguments) {
  std::vector<std::size_t> columns;
  for (const std::string& name : arguments.box) columns.push_back(table.column(name));
  if (!columns.empty()) return columns;
  suggest_lon_lat(table, arguments);
  const bool lon_lat = arguments.search.lon_lat;
  columns = {center_column(table, arguments.x, "x", lon_lat ? AngleNames(kLongitudes) : AngleNames()),
             center_column(table, arguments.y, "y", lon_lat ? AngleNames(kLatitudes) : AngleNames())};
  if (const auto radius = radius_column(table, arguments)) columns.push_back(*radius);
  return columns;
}

Measures read_measures(const Table& table, std::span<const std::size_t> columns,
                       const PairsArguments& arguments) {
  Measures measures;
  try {
    for (const std::size_t column : columns) {
      const auto range = range_of(measures.columns.size(), arguments.search.lon_lat);
      measures.columns.push_back(read_measure(table, column, range, arguments.skip_empty));
    }
  } catch (const formats::AmbiguousNumber& error) {
    reject_ambiguous(error);
  }
  if (columns.size() == kFirstSize) measures.columns.emplace_back(table.rows(), arguments.radius.value_or(0));
  return measures;
}

void reject_ambiguous(const formats::AmbiguousNumber& error) {
  throw Error(std::string(error.what()) + "; give --decimal-mark point or --decimal-mark comma");
}

std::vector<std::string> measure_warnings(const Table& table, std::span<const std::size_t> columns,
                                          const PairsArguments& arguments) {
  if (table.header().empty() || !arguments.box.empty()) return {};
  const std::string& x = table.header()[columns[0]];
  const std::string& y = table.header()[columns[1]];
  const bool are_in_order = is_named_like(x, kLongitudes) && is_named_like(y, kLatitudes);
  const bool are_swapped = !are_in_order && is_named_like(x, kLatitudes) && is_named_like(y, kLongitudes);
  if (arguments.search.lon_lat) {
    if (!are_swapped) return {};
    return {table.name() +
            ": --x is named like a latitude and --y like a longitude, but --lon-lat takes them "
            "the other way round"};
  }
  if (!are_in_order && !are_swapped) return {};
  return {table.name() +
          ": the columns are named like longitude and latitude, but are measured as a plane; "
          "give --lon-lat to measure in metres on the Earth"};
}

}  // namespace jostle::cli
