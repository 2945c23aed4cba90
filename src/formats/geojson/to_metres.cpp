#include "formats/geojson/to_metres.hpp"

#include "core/check.hpp"
#include "formats/geojson/coordinate_system.hpp"
#include "formats/strings.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail::geojson {
namespace {

using formats::Town;
using formats::TownProjection;
using SystemKind = CoordinateSystem::Kind;

constexpr double kFullTurn = 360;
constexpr double kPole = 90;

void move_points(Walls& walls, const auto& move) {
  for (Wall& wall : walls.all) {
    for (Ring& ring : wall.rings) std::ranges::transform(ring, ring.begin(), move);
  }
}

Aabb box_of(const Wall& wall) {
  Aabb box = box_around(wall.rings.front());
  for (const Ring& ring : wall.rings) box = merged(box, box_around(ring));
  return box;
}

Aabb box_of(const Walls& walls) {
  Aabb box = box_of(walls.all.front());
  for (const Wall& wall : walls.all) box = merged(box, box_of(wall));
  return box;
}

// A median is not swayed by the odd feature that lies far astray.
double median_of(const Walls& walls, const auto& measure) {
  std::vector<double> values;
  values.reserve(walls.all.size());
  for (const Wall& wall : walls.all) values.push_back(measure(box_of(wall)));
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// GeoJSON is meant to be in degrees, but many programs write other coordinates and do not say so.
bool looks_like_degrees(const Walls& walls) {
  // No building is half a degree across, and hardly any wall is less than half a metre long.
  constexpr double kWidestWall = 0.5;
  const auto larger = [](Vec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); };
  const auto width = [&](const Aabb& box) {
    const Vec2 size = box.size();
    // A wall across the date line seems to go nearly round the Earth.
    return larger({box.min.x < 0 ? std::min(size.x, std::abs(kFullTurn - size.x)) : size.x, size.y});
  };
  return median_of(walls, width) < kWidestWall &&
         median_of(walls, [&](const Aabb& box) { return larger(box.min); }) <= kFullTurn;
}

void check_degrees(const Walls& walls, const TextFile& file) {
  for (const Wall& wall : walls.all) {
    const Aabb box = box_of(wall);
    for (const Vec2 corner : {box.min, box.max}) {
      if (std::abs(corner.x) <= kFullTurn && std::abs(corner.y) <= kPole) continue;
      throw Error(wall.source.label(file) + "it reaches " + to_text(corner) +
                  ", which is not a longitude and then a latitude");
    }
  }
}

// Names the feature that lies furthest from the rest, since one stray is the usual cause.
[[noreturn]] void reject_span(const Walls& walls, const TextFile& file) {
  const Vec2 middle{median_of(walls, [](const Aabb& box) { return box.min.x; }),
                    median_of(walls, [](const Aabb& box) { return box.min.y; })};
  const Wall& furthest = *std::ranges::max_element(walls.all, {}, [&](const Wall& wall) {
    return std::max(length(box_of(wall).min - middle), length(box_of(wall).max - middle));
  });
  throw Error(furthest.source.label(file) + "with it, the town is wider than the limit of " +
              std::to_string(std::lround(limits::kMaxTownSpan / 1000)) + " km");
}

// Leaves x pointing east and y south.
TownProjection project(Walls& walls, const TextFile& file) {
  // The last digits of a projection depend on the platform's sines. Rounding to 0.1 mm all but hides that.
  constexpr double kStepsPerMetre = 0x1p13;
  // Further than this from its meridian, the projection fails before the town's width can be measured.
  constexpr double kMostLongitudes = 90;
  check_degrees(walls, file);
  // Longitudes are taken near the first, so that a town may lie across the date line.
  const double first = walls.all.front().rings.front().front().x;
  move_points(walls, [&](Vec2 place) {
    return Vec2{place.x - kFullTurn * std::round((place.x - first) / kFullTurn), place.y};
  });
  const Aabb box = box_of(walls);
  if (box.size().x > kMostLongitudes) reject_span(walls, file);
  const TownProjection projection{.meridian = box.center().x};
  move_points(walls, [&](Vec2 place) {
    const Vec2 steps = projection.to_point({place.x, place.y}) * kStepsPerMetre;
    return Vec2{std::round(steps.x), std::round(steps.y)} / kStepsPerMetre;
  });
  return projection;
}

void flip_and_scale(Walls& walls, double unit) {
  move_points(walls, [&](Vec2 position) { return Vec2{position.x, -position.y} * unit; });
}

void move_to_corner(Walls& walls, const TextFile& file, Town& town) {
  // In metres. It lets people walk round the outermost buildings.
  constexpr double kOuterStreet = 10;
  const Aabb box = box_of(walls);
  if (std::max(box.size().x, box.size().y) > limits::kMaxTownSpan) reject_span(walls, file);
  const Vec2 corner{std::floor(box.min.x) - kOuterStreet, std::floor(box.min.y) - kOuterStreet};
  move_points(walls, [&](Vec2 point) { return point - corner; });
  town.bounds.max = {std::ceil(box.max.x - corner.x) + kOuterStreet,
                     std::ceil(box.max.y - corner.y) + kOuterStreet};
  if (town.projection) town.projection->corner += {corner.x, -corner.y};
}

std::string guess_of_unit(const Walls& walls, const TextFile& file) {
  const std::string cause =
      walls.system.empty() ? "its coordinates are not longitudes and latitudes"
                           : "its coordinate system, " + in_quotes(walls.system) + ", is not a known one";
  return file.name + ": " + cause +
         ", so it is taken to be in metres, and has no lon and lat; for those, save it in EPSG:4326";
}

std::string guess_of_datum(const Walls& walls, const TextFile& file) {
  return file.name + ": its coordinate system, " + in_quotes(walls.system) +
         ", is not a known one, so it is taken for WGS 84, and may be hundreds of metres off; save it in "
         "EPSG:4326";
}

Town place_copy(Walls& walls, const Town& frame, const TextFile& file) {
  flip_and_scale(walls, 1);
  for (const Wall& wall : walls.all) {
    if (merged(frame.bounds, box_of(wall)) != frame.bounds)
      throw Error(wall.source.label(file) + "it lies outside the bounds that the file gives");
  }
  return frame;
}

}  // namespace

Town convert_to_metres(Walls& walls, const TextFile& file, double unit) {
  if (walls.copied) return place_copy(walls, *walls.copied, file);
  CoordinateSystem system = system_named(walls.system);
  Town town;
  if (system.kind == SystemKind::kUnknown && looks_like_degrees(walls)) {
    system.kind = SystemKind::kDegrees;
    if (!walls.system.empty()) town.warnings.push_back(guess_of_datum(walls, file));
  }
  if (system.kind == SystemKind::kUnknown) {
    flip_and_scale(walls, unit);
    if (unit == 1) town.warnings.push_back(guess_of_unit(walls, file));
  } else if (system.kind == SystemKind::kUtm) {
    flip_and_scale(walls, 1);
    town.projection = system.zone;
  } else {
    move_points(walls, [&](Vec2 position) { return to_degrees(system.kind, position); });
    town.projection = project(walls, file);
  }
  if (town.projection && unit != 1)
    town.warnings.push_back(file.name + ": its scale is known, so a unit or cell size has no effect");
  move_to_corner(walls, file, town);
  return town;
}

}  // namespace jostle::detail::geojson
