#include "spatial/sphere_search.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::detail {
namespace {

// Face 2k looks along axis k, and face 2k + 1 against it.
constexpr std::size_t kCubeFaces = 6;
// In metres. It is far more than the rounding of a coordinate, so the plane loses no pair to that.
constexpr double kPlaneMargin = 1e-6;

double height_on(std::size_t face, const SpherePoint& point) {
  return face % 2 == 0 ? point[face / 2] : -point[face / 2];
}

std::size_t face_of(const SpherePoint& point) {
  std::size_t axis = std::abs(point[1]) > std::abs(point[0]) ? 1 : 0;
  if (std::abs(point[2]) > std::abs(point[axis])) axis = 2;
  return 2 * axis + (point[axis] < 0 ? 1 : 0);
}

PairOptions options_for_plane(const PairOptions& options) {
  if (options.wrap) throw Error("lon_lat and wrap are both set, but a sphere has no edges to join");
  if (options.within) check_size("within", *options.within);
  return {.within = std::min(options.within.value_or(0) + kPlaneMargin, limits::kMaxCoordinate),
          .index = options.index,
          .executor = options.executor ? options.executor : make_executor(options.threads)};
}

}  // namespace

SphereSearch::Places::Places(Circles circles)
    : points(sphere_points("centers", circles.centers)), radii(circles.radii) {
  check_same_length("radii", radii.size(), "centers", points.size());
  for (std::size_t i = 0; i < radii.size(); ++i) {
    check_size({"radii", i}, radii[i]);
    largest_radius = std::max(largest_radius, radii[i]);
  }
}

SphereSearch::SphereSearch(Circles circles, const PairOptions& options)
    : within_(options.within), plane_options_(options_for_plane(options)), first_(circles) {
  build();
}

SphereSearch::SphereSearch(Circles first, Circles second, const PairOptions& options)
    : within_(options.within), plane_options_(options_for_plane(options)), first_(first), second_(second) {
  build();
}

// A move of `reach` changes each height by at most that, and so the difference of two by at most twice that.
SphereSearch::Projection SphereSearch::project(const Places& places, std::size_t face, double reach) {
  const std::size_t axis = face / 2;
  Projection projection;
  for (std::uint32_t row = 0; row < places.points.size(); ++row) {
    const SpherePoint& point = places.points[row];
    if (height_on(face, point) < height_on(face_of(point), point) - 2 * reach) continue;
    projection.rows.push_back(row);
    projection.centers.push_back({point[(axis + 1) % 3], point[(axis + 2) % 3]});
    projection.radii.push_back(places.radii[row]);
  }
  return projection;
}

void SphereSearch::build() {
  const double reach = plane_options_.within.value_or(0) + first_.largest_radius + target().largest_radius;
  std::array<bool, kCubeFaces> is_used{};
  for (const SpherePoint& point : first_.points) is_used[face_of(point)] = true;
  for (std::size_t number = 0; number < kCubeFaces; ++number) {
    if (!is_used[number]) continue;
    Face& face = faces_.emplace_back();
    face.number = number;
    face.first = project(first_, number, second_ ? 0 : reach);
    const Circles own{face.first.centers, face.first.radii};
    if (second_) {
      face.second = project(*second_, number, reach);
      face.search.emplace(own, Circles{face.second.centers, face.second.radii}, plane_options_);
    } else {
      face.search.emplace(own, plane_options_);
    }
    for (std::size_t task = 0; task < face.search->task_count(); ++task) tasks_.push_back({&face, task});
  }
}

void SphereSearch::run(std::size_t task, PairCallback receive) const {
  const Face& face = *tasks_[task].face;
  const Projection& other = second_ ? face.second : face.first;
  // Most pairs have the reach of the one before, which saves a sine.
  double reach = 0;
  double limit = 0;
  std::vector<Pair> kept;
  face.search->run(tasks_[task].number, [&](std::span<const Pair> candidates) {
    kept.clear();
    for (const Pair candidate : candidates) {
      const Pair pair{face.first.rows[candidate.a], other.rows[candidate.b]};
      if (face_of(first_.points[pair.a]) != face.number) continue;
      const double needed = first_.radii[pair.a] + target().radii[pair.b] + within_.value_or(0);
      if (needed != reach) limit = squared_chord_of_arc(reach = needed);
      const double apart = squared_chord(first_.points[pair.a], target().points[pair.b]);
      if (within_ ? apart <= limit : apart < limit) kept.push_back(pair);
    }
    if (!kept.empty()) receive(kept);
  });
}

}  // namespace jostle::detail
