// The SIMD kernels must give the manifolds that the scalar code gives in doubles.

#include "geometry/manifold.hpp"
#include "world/fixtures.hpp"
#include "world/narrow_phase/rigid_contact_list.hpp"
#include "world/narrow_phase/rigid_manifold_kernels.hpp"

namespace jostle::detail {
namespace {

constexpr double kWidthOfAll = 0.5;
constexpr double kSlack = kToleranceShare * kWidthOfAll;
constexpr double kMargin = kSpeculativeShare * kWidthOfAll + kSlack;

PackedBody packed(const Hull& hull, Vec2 origin, std::vector<PackedCorner>& corners) {
  const PackedBody body{.origin = origin,
                        .width = kWidthOfAll,
                        .skin = static_cast<float>(hull.radius),
                        .first_corner = static_cast<std::uint32_t>(corners.size()),
                        .corner_count = static_cast<std::uint8_t>(hull.points.size())};
  for (std::size_t i = 0; i < hull.points.size(); ++i)
    corners.push_back(
        {FloatVec2::of(hull.points[i]), FloatVec2::of(hull.normals.empty() ? Vec2{} : hull.normals[i])});
  return body;
}

bool agree(const Manifold& found, const Manifold& exact, Vec2 offset) {
  if (found.count != exact.count || length(found.normal - exact.normal) > 1e-3) return false;
  for (std::size_t i = 0; i < static_cast<std::size_t>(found.count); ++i) {
    const double aside = cross(found.points[i].point + offset - exact.points[i].point, exact.normal);
    if (std::abs(aside) > 1e-4 || std::abs(found.points[i].gap - exact.points[i].gap) > 1e-5) return false;
  }
  return true;
}

TEST(RigidManifoldKernels, MatchTheScalarManifoldsOfShapesThatNearlyTouch) {
  Random random(5);
  int tried = 0;
  int same = 0;
  while (tried < 5000) {
    const ShapeHull one(random_shape(random, 1), random.uniform(0, 7));
    const ShapeHull other(random_shape(random, 1), random.uniform(0, 7));
    const Hull a = one.view();
    const Hull b = other.view();
    if (std::max(a.points.size(), b.points.size()) > PackedBody::kMostCorners) continue;
    Vec2 offset = random.direction() * 3;
    const Separation far = separation(a, b, offset);
    offset -= far.normal * (far.gap - random.uniform(-0.01, 0.03));
    std::vector<PackedCorner> corners;
    const std::array bodies{packed(a, {1e6, 0}, corners), packed(b, Vec2{1e6, 0} + offset, corners)};
    PackedPairBlock block{};
    block.add(bodies[0], bodies[1]);
    collide_packed_hulls(corners.data(), block);
    if (block.outcomes[0] == PackedPairBlock::Outcome::kUndecided) continue;
    const bool meets = block.outcomes[0] == PackedPairBlock::Outcome::kManifold;
    const Manifold found = meets ? points_of(block.manifolds[0], {}) : Manifold{};
    const Manifold exact = manifold_of(a, b, offset, kMargin, kSlack);
    ++tried;
    same += (!meets && exact.count == 0) || agree(found, exact, offset) ? 1 : 0;
    // Near a corner the two may choose different features, but never a different depth.
    if (meets && exact.count > 0) {
      ASSERT_NEAR(found.deepest().gap, exact.deepest().gap, kSlack);
    } else if (exact.count > 0) {
      ASSERT_GT(exact.deepest().gap, kMargin - kSlack);
    }
  }
  EXPECT_GT(same, 4900);
}

}  // namespace
}  // namespace jostle::detail
