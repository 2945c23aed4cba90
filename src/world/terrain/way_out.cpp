#include "world/terrain/way_out.hpp"

#include "core/division.hpp"
#include "world/bodies/rule_table.hpp"
#include "world/bodies/tolerance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace jostle::detail {
namespace {

/// Two lengths that differ by less than this share are equal but for rounding.
constexpr double kRoundingShare = 1e-9;
/// The rays first reach this many times the depth plus the radius, and then so many times further each round.
constexpr double kFirstReach = 4;
constexpr double kReachGrowth = 8;
/// A ray's stride starts at no less than this share of its reach, so that it always makes progress.
constexpr double kLeastStrideShare = 0x1p-20;
/// After this many strides, each is at least the way so far divided by this. An edge has no end, so a ray
/// along one would otherwise take a stride for each length of the mover.
constexpr int kFineStrides = 256;
/// A ray goes on to this multiple of the best way so far, since its spot may end up nearer once drawn back.
constexpr double kRayOvershoot = 1.25;
/// A free spot is drawn back one radius at a time, this often at most, and until it gains less than this
/// share of the tolerance.
constexpr int kMostPulls = 16;
constexpr double kLeastGainShare = 1.0 / 64;

/// Finds the shortest way out of terrain. Where the overlapping obstacles' planes leave a way, that is tried
/// first. But free space among many solids is not convex. So this also looks for free spots along rays and in
/// empty tiles, and draws each back towards the start until walls stop it.
class Escape {
 public:
  Escape(WallSet& walls, const Mover& mover, Vec2 start)
      : terrain_(walls.terrain()),
        bodies_(terrain_.bodies()),
        walls_(walls),
        mover_(mover),
        start_(start),
        best_(start) {}

  Vec2 find() {
    const double depth = depth_at(start_);
    if (depth <= tolerance(mover_.width, start_)) return start_;
    if (const std::optional<Vec2> lift = lift_from_walls({}, walls_.walls())) consider(start_ + *lift);
    if (distance_ <= depth * (1 + kRoundingShare))
      return best_;  // No way is shorter than the deepest overlap.

    room_ = free_room();
    if (room_.min.x > room_.max.x || room_.min.y > room_.max.y) return start_;
    const Vec2 origin{std::clamp(start_.x, room_.min.x, room_.max.x),
                      std::clamp(start_.y, room_.min.y, room_.max.y)};
    // A short reach first, so that no ray crosses a whole map when the way out is near.
    bool cut_short = true;
    for (double reach = kFirstReach * (depth + mover_.traits->radius); cut_short; reach *= kReachGrowth) {
      cut_short = !try_rays(origin, reach) && distance_ > reach && reach < limits::kMaxCoordinate;
    }
    try_empty_tiles(origin);
    return best_;
  }

 private:
  /// A point that is certainly part of the mover.
  [[nodiscard]] Vec2 anchor(Vec2 position) const { return position + middle(mover_.parts); }

  /// How far inside closed outlines the mover is; 0 if it is in none.
  [[nodiscard]] double depth_in_outlines(Vec2 position) const {
    double depth = 0;
    terrain_.for_each_enclosure(anchor(position), mover_.layers,
                                [&](const BodyTraits& owner, const Outline& outline, Vec2 at) {
                                  if (!mover_.passes(bodies_, owner))
                                    depth = std::max(depth, length(outline.way_to_border(at)));
                                });
    return depth;
  }

  /// At most the length of the shortest way out. Leaves the overlapping obstacles in `walls_`.
  double depth_at(Vec2 position) {
    double depth = depth_in_outlines(position);
    for (const Wall& wall : walls_.gather_all(mover_, position, {}, 0)) depth = std::max(depth, -wall.gap);
    return depth;
  }

  /// A way out must end well within the tolerance, or the next rounding would put the mover back in.
  [[nodiscard]] double free_depth(Vec2 position) const { return tolerance(mover_.width, position) / 4; }
  bool is_free(Vec2 position) { return depth_at(position) <= free_depth(position); }

  /// Where the edges let the mover's origin be.
  [[nodiscard]] Aabb free_room() const {
    constexpr double kFar = limits::kMaxCoordinate;
    const std::uint32_t edges = terrain_.edges();
    if (edges == kNothing || (mover_.layers & bit_of(bodies_.traits(edges).layer)) == 0 ||
        mover_.passes(bodies_, bodies_.traits(edges)))
      return {{-kFar, -kFar}, {kFar, kFar}};
    const Aabb own = bounds(mover_.parts);
    return {terrain_.room().min - own.min, terrain_.room().max - own.max};
  }

  /// Walls give a mover of no width a skin as thick as the rounding, so it is not free when flush with an
  /// edge. This moves it in by that much, and leaves any wider mover where it is.
  [[nodiscard]] Vec2 off_the_edges(Vec2 position) const {
    constexpr double kEdgeSizeInRadii = 8;  // The box that stands for an edge adds rounding of its own.
    const double noise = coordinate_noise(position) + kNoiseShare * kEdgeSizeInRadii * mover_.traits->radius;
    if (noise <= mover_.width) return position;
    return {std::min(std::max(position.x, room_.min.x + noise), room_.max.x - noise),
            std::min(std::max(position.y, room_.min.y + noise), room_.max.y - noise)};
  }

  /// Returns whether every ray came to an end within `reach`.
  bool try_rays(Vec2 origin, double reach) {
    constexpr int kRays = 32;  // One is then within 6° of the best way, and at most 0.5% longer.
    bool all_ended = true;
    for (int ray = 0; ray < kRays; ++ray) {
      all_ended &= try_ray(origin, direction(2 * std::numbers::pi * ray / kRays), reach);
    }
    return all_ended;
  }

  bool try_ray(Vec2 origin, Vec2 heading, double reach) {
    double least_stride = reach * kLeastStrideShare;
    double travelled = 0;
    for (int strides = 0; travelled <= kRayOvershoot * distance_; ++strides) {
      const Vec2 on_ray = origin + heading * travelled;
      if (!room_.contains(on_ray)) return true;
      if (travelled > reach) return false;
      const Vec2 at = off_the_edges(on_ray);
      if (is_free(at)) {
        consider(at);
        return true;
      }
      double stride = std::max({depth_in_outlines(at), free_depth(at), least_stride});
      for (const Wall& wall : walls_.walls()) {
        if (wall.gap < -free_depth(at)) stride = std::max(stride, distance_through(wall.obstacle, heading));
      }
      travelled += strides < kFineStrides ? stride : std::max(stride, travelled / kFineStrides);
      // The least stride grows, or a ray along a face would never end.
      if (stride < 2 * least_stride) least_stride *= 2;
    }
    return true;
  }

  /// How far the mover must go along `heading` to clear an obstacle: found by coming back from beyond it.
  [[nodiscard]] double distance_through(const Obstacle& obstacle, Vec2 heading) const {
    const double beyond = 2 * (extent(mover_.parts, -heading) - obstacle.start_along(-heading));
    const Vec2 back = heading * -beyond;
    return beyond * (1 - obstacle.with_hull([&](const Hull& hull, Vec2 offset) {
             return approach(mover_.parts, hull, offset + back, back).t;
           }));
  }

  /// Rays miss a gap that the mover only just fits.
  void try_empty_tiles(Vec2 origin) {
    constexpr int kMostTiles = 16;  // The search takes the square of this, and rays serve further out.
    depth_at(origin);
    const TileGrid* grid = nullptr;
    for (const Wall& wall : walls_.walls()) grid = grid != nullptr ? grid : wall.obstacle.grid;
    if (grid == nullptr) return;
    const Aabb own = bounds(mover_.parts);
    const Cell middle = grid->cell_at(origin);
    for (int row = middle.row - kMostTiles; row <= middle.row + kMostTiles; ++row) {
      for (int column = middle.column - kMostTiles; column <= middle.column + kMostTiles; ++column) {
        const Aabb tile = grid->box({row, column, column});
        const Vec2 in_corner = tile.min - own.min;
        if (!grid->solid({column, row}) && length(in_corner - start_) < distance_ + length(tile.size()))
          consider(in_corner);
      }
    }
  }

  void consider(Vec2 position) {
    if (!is_free(position)) return;
    for (int round = 0; round < kMostPulls; ++round) {
      const Vec2 home = start_ - position;
      const Vec2 pull = home * std::min(1.0, mover_.traits->radius / (length(home) + kTinyDivisor));
      const Vec2 nearer = position + walls_.slide(mover_, position, pull);
      const double gain = length(home) - length(start_ - nearer);
      if (gain > 0) position = nearer;
      if (gain <= tolerance(mover_.width, position) * kLeastGainShare) break;
    }
    if (length(position - start_) >= distance_) return;
    best_ = position;
    distance_ = length(position - start_);
  }

  const Terrain& terrain_;
  const BodyStore& bodies_;
  WallSet& walls_;
  const Mover& mover_;
  Vec2 start_;
  Vec2 best_;
  double distance_ = HUGE_VAL;
  Aabb room_;
};

}  // namespace

Vec2 way_out(WallSet& walls, Mover mover, Vec2 position) {
  mover.one_ways = OneWays::kNever;
  return Escape(walls, mover, position).find();
}

}  // namespace jostle::detail
