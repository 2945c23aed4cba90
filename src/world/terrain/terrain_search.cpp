#include "world/terrain/terrain.hpp"

#include <algorithm>

namespace jostle::detail {
namespace {

double distance_to(const Aabb& box) {
  return length({std::max({box.min.x, -box.max.x, 0.0}), std::max({box.min.y, -box.max.y, 0.0})});
}

/// At most the distance from the origin to the obstacle.
double least_distance(const Obstacle& obstacle) {
  if (obstacle.kind == Obstacle::Kind::kBox) return distance_to({obstacle.a, obstacle.b});
  if (obstacle.kind == Obstacle::Kind::kCircle) return length(obstacle.a) - obstacle.owner->radius;
  if (obstacle.kind == Obstacle::Kind::kShape) {
    // The box around a tilted wall holds much empty ground, but its faces tell the distance to that.
    const Hull hull = obstacle.shape->view();
    double distance = distance_to(translated(bounds(hull), obstacle.a));
    for (std::size_t face = 0; face < hull.normals.size(); ++face)
      distance = std::max(distance, -dot(hull.normals[face], hull.points[face] + obstacle.a) - hull.radius);
    return distance;
  }
  const Vec2 along = obstacle.b - obstacle.a;
  return length(obstacle.a + along * std::clamp(-dot(obstacle.a, along) / length_squared(along), 0.0, 1.0));
}

/// A piece counts as long if it is this many times the size of the region that has found it.
constexpr double kLongShare = 4;

/// Whether a region lies wholly beyond one face of a hull, whose origin is at `offset` from the region's. It
/// leaves a gap as wide as the region, so that neither rounding nor a wall's tolerance can matter.
bool lies_beyond_a_face(const Region& region, const Hull& hull, Vec2 offset) {
  const Vec2 middle = region.box.center() + region.displacement / 2 - offset;
  const double reach = taxicab_length(region.box.size()) + hull.radius + coordinate_noise(offset) +
                       coordinate_noise(region.origin) + coordinate_noise(hull.points[0]);
  for (std::size_t face = 0; face < hull.normals.size(); ++face) {
    const Vec2 normal = hull.normals[face];
    if (dot(normal, middle - hull.points[face]) > reach + std::abs(dot(normal, region.displacement)))
      return true;
  }
  return false;
}

void visit_segments(const BodyTraits& owner, std::span<const Vec2> points, Range segments,
                    const Region& region, FunctionRef<void(const Obstacle&)> visit) {
  const Aabb area = region.bounds();
  for (std::uint32_t i = segments.begin; i < segments.end; ++i) {
    if (!touches(merged({points[i], points[i]}, {points[i + 1], points[i + 1]}), area)) continue;
    const Vec2 a = points[i] - region.origin;
    const Vec2 b = points[i + 1] - region.origin;
    // Seen from far away, a short segment can round to a point.
    visit({&owner, length_squared(b - a) > 0 ? Obstacle::Kind::kSegment : Obstacle::Kind::kBox, i, a, b});
  }
}

}  // namespace

void Terrain::for_each_obstacle(const Region& region, FunctionRef<void(const Obstacle&)> visit) const {
  visit_edges(region, visit);
  if (piece_count() == 0) return;
  for_each_image(torus_, region, [&](const Region& image) {
    index_.query(image.bounds(), [&](std::uint32_t piece) { visit_piece(pieces_[piece], image, visit); });
  });
}

void Terrain::for_each_body(const Region& region, FunctionRef<void(const BodyTraits&, Vec2)> visit) const {
  if (piece_count() == 0) return;
  for_each_image(torus_, region, [&](const Region& image) {
    index_.query(image.bounds(), [&](std::uint32_t piece) {
      if (pieces_[piece].kind != Piece::Kind::kBody) return;
      const BodyTraits& body = bodies_.traits(pieces_[piece].owner);
      if ((region.layers & bit_of(body.layer)) != 0)
        visit(body, bodies_.motion(body.handle).position - image.origin);
    });
  });
}

void Terrain::visit_piece(const Piece& piece, const Region& region,
                          FunctionRef<void(const Obstacle&)> visit) const {
  const BodyTraits& owner = bodies_.traits(piece.owner);
  if ((region.layers & bit_of(owner.layer)) == 0) return;
  if (piece.kind == Piece::Kind::kTiles) {
    piece.grid->for_each_run(region, [&](TileRun run) {
      const Aabb box = translated(piece.grid->box(run), -region.origin);
      const auto part = static_cast<std::uint32_t>(run.row * piece.grid->size().column + run.first_column);
      visit({.owner = &owner, .part = part, .a = box.min, .b = box.max, .grid = piece.grid, .run = run});
    });
  } else if (piece.kind == Piece::Kind::kSegments) {
    visit_segments(owner, piece.outline->points(), {piece.segment, piece.segment + piece.segment_count},
                   region, visit);
  } else if (piece.kind == Piece::Kind::kBody) {
    const Vec2 offset = bodies_.motion(piece.owner).position - region.origin;
    if (owner.radius > kLongShare * magnitude(region.box.size()) && !owner.is(flag::kCompound) &&
        lies_beyond_a_face(region, bodies_.parts(owner)[0], offset))
      return;
    for_each_part(bodies_, owner, offset, region.local_bounds(), visit);
  }
}

/// Each edge is a half-plane, cut down to a box that ends well outside the region.
void Terrain::visit_edges(const Region& region, FunctionRef<void(const Obstacle&)> visit) const {
  if (edges_ == kNothing) return;
  const BodyTraits& owner = bodies_.traits(edges_);
  if ((region.layers & bit_of(owner.layer)) == 0) return;
  const Aabb room = translated(room_, -region.origin);
  const Aabb near = region.local_bounds();
  const Aabb far = expanded(near, magnitude(near.size()));
  const auto visit_box = [&](std::uint32_t part, Vec2 least, Vec2 greatest) {
    visit({&owner, Obstacle::Kind::kBox, part, least, greatest});
  };
  // A body that is past an edge must find its nearest way out through that edge, so the box is deep too.
  const double deep = 2 * std::max({room.min.x - near.min.x, room.min.y - near.min.y, near.max.x - room.max.x,
                                    near.max.y - room.max.y, 0.0});
  const Aabb outer = expanded(far, deep);
  if (near.min.x <= room.min.x) visit_box(0, outer.min, {room.min.x, outer.max.y});
  if (near.min.y <= room.min.y) visit_box(1, outer.min, {outer.max.x, room.min.y});
  if (near.max.x >= room.max.x) visit_box(2, {room.max.x, outer.min.y}, outer.max);
  if (near.max.y >= room.max.y) visit_box(3, {outer.min.x, room.max.y}, outer.max);
}

void Terrain::for_each_enclosure(Vec2 point, LayerBits layers,
                                 FunctionRef<void(const BodyTraits&, const Outline&, Vec2)> visit) const {
  if (enclosure_count_ == 0) return;
  struct Found {
    const Piece* piece;
    Vec2 image;
  };
  // Few points are in more than one outline, so the first is kept apart, and a search seldom allocates.
  std::optional<Found> first;
  std::vector<Found> others;
  const auto owner_of = [](const Found& found) { return found.piece->owner; };
  for_each_image(torus_, {point}, [&](const Region& image) {
    index_.query(image.bounds(), [&](std::uint32_t number) {
      const Piece& piece = pieces_[number];
      if (piece.kind != Piece::Kind::kEnclosure ||
          (layers & bit_of(bodies_.traits(piece.owner).layer)) == 0 || !piece.outline->encloses(image.origin))
        return;
      const Found found{&piece, image.origin};
      if (!first) {
        first = found;
      } else if (piece.owner < owner_of(*first)) {
        others.insert(others.begin(), *std::exchange(first, found));
      } else {
        others.insert(std::ranges::upper_bound(others, piece.owner, {}, owner_of), found);
      }
    });
  });
  const auto report = [&](const Found& found) {
    visit(bodies_.traits(found.piece->owner), *found.piece->outline, found.image);
  };
  if (first) report(*first);
  std::ranges::for_each(others, report);
}

double Terrain::clearance(Vec2 point, double horizon, LayerBits layers) const {
  double nearest = limits::kMaxCoordinate;
  if (piece_count() > 0) {
    // Further off there are only more images of the same obstacles.
    if (torus_.period().x > 0) horizon = std::min(horizon, torus_.period().x);
    if (torus_.period().y > 0) horizon = std::min(horizon, torus_.period().y);
    nearest = horizon;
    const auto measure = [&](const Obstacle& obstacle) {
      // Tests against a very long shape are only as exact as its furthest corner.
      const double noise = obstacle.noise(kNoiseShare * obstacle.owner->radius);
      nearest = std::min(nearest, least_distance(obstacle) - noise);
    };
    const auto search = [&](const Region& image) {
      index_.query(image.bounds(), [&](std::uint32_t piece) { visit_piece(pieces_[piece], image, measure); });
    };
    // A later search for walls may reach past the horizon, and so meet more images of stray pieces.
    constexpr int kSpareTurns = 2;
    const Region region = region_around(point, horizon, {}, layers);
    visit_edges(region, measure);
    for_each_image(torus_, region, search, stray_count_ > 0 ? kSpareTurns : 0);
  }
  if (edges_ != kNothing && (layers & bit_of(bodies_.traits(edges_).layer)) != 0) {
    nearest = std::min({nearest, point.x - room_.min.x, point.y - room_.min.y, room_.max.x - point.x,
                        room_.max.y - point.y});
  }
  return nearest - 2 * coordinate_noise(point);
}

}  // namespace jostle::detail
