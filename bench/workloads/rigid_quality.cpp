#include "workloads/rigid_quality.hpp"

#include <algorithm>
#include <set>

namespace jostle::workloads {
namespace {

double reach_along(const Piece& piece, Vec2 way) {
  double furthest = -HUGE_VAL;
  for (const Vec2 corner : piece.corners) furthest = std::max(furthest, dot(corner, way));
  return furthest + piece.radius;
}

/// The least overlap along the normal of any edge and the line between any two corners, which covers round
/// pieces too.
double depth_of(const Piece& a, const Piece& b) {
  double least = HUGE_VAL;
  const auto try_axis = [&](Vec2 axis) {
    if (axis == Vec2{}) return;
    for (const Vec2 way : {normalized(axis), -normalized(axis)})
      least = std::min(least, reach_along(a, way) + reach_along(b, -way));
  };
  for (const Piece* piece : {&a, &b}) {
    const std::vector<Vec2>& corners = piece->corners;
    for (std::size_t i = 0; i < corners.size(); ++i)
      try_axis(perpendicular(corners[(i + 1) % corners.size()] - corners[i]));
  }
  for (const Vec2 from : a.corners) {
    for (const Vec2 to : b.corners) try_axis(to - from);
  }
  return least;
}

struct PlacedPiece {
  Piece piece;
  Aabb box;
  std::size_t body = 0;
};

/// It sweeps the pieces from left to right.
std::vector<double> list_overlaps(const RigidScene& scene, std::span<const BodyState> states) {
  std::vector<PlacedPiece> pieces;
  for (std::size_t body = 0; body < states.size(); ++body) {
    for (const Piece& piece : pieces_of(scene.bodies[body].shape, states[body].pose)) {
      const Aabb box{{-reach_along(piece, {-1, 0}), -reach_along(piece, {0, -1})},
                     {reach_along(piece, {1, 0}), reach_along(piece, {0, 1})}};
      pieces.push_back({piece, box, body});
    }
  }
  std::ranges::sort(pieces, {}, [](const PlacedPiece& one) { return one.box.min.x; });
  std::set<std::pair<std::size_t, std::size_t>> joined;
  for (const Hinge& hinge : scene.hinges) joined.insert(std::minmax(hinge.a, hinge.b));
  const auto is_dynamic = [&](std::size_t body) { return scene.bodies[body].type == PhysicsType::kDynamic; };
  std::vector<double> depths;
  for (auto a = pieces.begin(); a != pieces.end(); ++a) {
    for (auto b = a + 1; b != pieces.end() && b->box.min.x <= a->box.max.x; ++b) {
      if (a->body == b->body || !touches(a->box, b->box) || !(is_dynamic(a->body) || is_dynamic(b->body)) ||
          joined.contains(std::minmax(a->body, b->body)))
        continue;
      if (const double depth = depth_of(a->piece, b->piece); depth > 0) depths.push_back(depth);
    }
  }
  return depths;
}

}  // namespace

std::vector<Piece> pieces_of(const Shape& shape, const Pose& pose) {
  std::vector<Piece> pieces;
  if (const auto* compound = shape.as<Compound>()) {
    for (const CompoundPart& part : compound->parts()) pieces.push_back(pieces_of(part.shape, part.pose)[0]);
  } else if (const auto* circle = shape.as<Circle>()) {
    pieces.push_back({{Vec2{}}, circle->radius});
  } else if (const auto* capsule = shape.as<Capsule>()) {
    pieces.push_back({{capsule->a, capsule->b}, capsule->radius});
  } else if (const auto* box = shape.as<Box>()) {
    const Vec2 half{box->width / 2, box->height / 2};
    pieces.push_back({{-half, {half.x, -half.y}, half, {-half.x, half.y}}});
  } else {
    const std::span points = shape.as<ConvexPolygon>()->points();
    pieces.push_back({{points.begin(), points.end()}});
  }
  for (Piece& piece : pieces) {
    for (Vec2& corner : piece.corners) corner = pose.position + rotated(corner, pose.angle);
  }
  return pieces;
}

RigidQuality measure_quality(const RigidScene& scene, std::span<const BodyState> states) {
  RigidQuality quality;
  double dynamic = 0;
  for (std::size_t i = 0; i < states.size(); ++i) {
    if (scene.bodies[i].type != PhysicsType::kDynamic) continue;
    dynamic += 1;
    quality.rms_speed += length_squared(states[i].velocity);
    quality.outside += scene.room && !scene.room->contains(states[i].pose.position) ? 1 : 0;
  }
  quality.rms_speed = std::sqrt(quality.rms_speed / dynamic) / scene.width;

  std::vector<double> depths = list_overlaps(scene, states);
  std::ranges::sort(depths);
  if (!depths.empty()) quality.overlap_p99 = depths[depths.size() * 99 / 100] / scene.width;
  if (scene.top)
    quality.top_moved =
        length(states[*scene.top].pose.position - scene.bodies[*scene.top].position) / scene.width;
  for (const Hinge& hinge : scene.hinges) {
    const auto anchor_on = [&](std::size_t body) {
      const BodyDef& first = scene.bodies[body];
      return states[body].pose.position +
             rotated(hinge.anchor - first.position, states[body].pose.angle - first.angle);
    };
    quality.joint_gap =
        std::max(quality.joint_gap, length(anchor_on(hinge.a) - anchor_on(hinge.b)) / scene.width);
  }
  return quality;
}

std::vector<BodyState> states_of(const RigidWorld& played) {
  std::vector<BodyState> states;
  for (const BodyId id : played.bodies) states.push_back({played.world.pose(id), played.world.velocity(id)});
  return states;
}

}  // namespace jostle::workloads
