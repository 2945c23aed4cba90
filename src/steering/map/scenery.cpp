#include "steering/map/scenery.hpp"

#include "geometry/hull_pair.hpp"

namespace jostle::detail {
namespace {

/// Reads what lies around one block. Obstacles measure from the block's corner, in the world's units.
class Surveyor {
 public:
  Surveyor(const Scenery& scenery, const MapKind& kind, BlockPlace place)
      : scenery_(scenery), cell_(kind.cell), corner_(kind.to_world(place.corner())) {}

  [[nodiscard]] std::vector<Obstacle> obstacles_on(LayerBits layers) const {
    const Aabb box = expanded({{}, Vec2{kBlockSide, kBlockSide} * cell_}, kWallReach * cell_);
    std::vector<Obstacle> found;
    const auto keep = [&](const Obstacle& obstacle) { found.push_back(obstacle); };
    scenery_.terrain->for_each_obstacle({scenery_.torus.folded(corner_), box, {}, layers}, keep);
    const BodyStore& bodies = scenery_.terrain->bodies();
    for (const Door& door : scenery_.doors) {
      const Vec2 position = bodies.motion(door.handle).position;
      const Vec2 offset = scenery_.torus.reduced(position - corner_);
      if ((layers & bit_of(static_cast<int>(door.layer))) != 0 &&
          touches(translated(door.box, offset - position), box))
        for_each_part(bodies, bodies.traits(door.handle), offset, box, keep);
    }
    return found;
  }

  /// Calls `visit(owner)` for what holds a point of the block, which is in cells.
  template <class Visit>
  void for_each_holder(std::span<const Obstacle> obstacles, LayerBits layers, Vec2 point,
                       const Visit& visit) const {
    const Vec2 at = point * cell_;
    for (const Obstacle& obstacle : obstacles) {
      if (obstacle.kind == Obstacle::Kind::kSegment) continue;
      if (obstacle.kind == Obstacle::Kind::kBox ? Aabb{obstacle.a, obstacle.b}.contains(at)
                                                : obstacle.separation_from(circle_hull(0), at).gap <= 0)
        visit(*obstacle.owner);
    }
    scenery_.terrain->for_each_enclosure(
        scenery_.torus.folded(corner_ + at), layers,
        [&](const BodyTraits& owner, const Outline&, Vec2) { visit(owner); });
  }

  void add_walls(const Obstacle& obstacle, std::vector<WallLine>& walls) const {
    if (obstacle.grid != nullptr) return add_open_sides(obstacle, walls);
    static_cast<void>(obstacle.with_hull([&](const Hull& hull, Vec2 offset) {
      const std::size_t count = hull.points.size();
      for (std::size_t i = 0; i < (count == 2 ? 1 : count); ++i)
        add_wall(offset + hull.points[i], offset + hull.points[(i + 1) % count], hull.radius, walls);
      return true;
    }));
  }

 private:
  /// The line is cut down to what is near the block, so that floats hold it precisely.
  void add_wall(Vec2 from, Vec2 to, double skin, std::vector<WallLine>& walls) const {
    from = from / cell_;
    to = to / cell_;
    const auto [enters, leaves] =
        shares_within(expanded({{}, {kBlockSide, kBlockSide}}, kWallReach + skin / cell_), from, to);
    if (enters > leaves) return;
    const Vec2 a = from + (to - from) * enters;
    const Vec2 b = from + (to - from) * leaves;
    walls.push_back({static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(b.x),
                     static_cast<float>(b.y), static_cast<float>(skin / cell_)});
  }

  /// Adds the sides of a run of tiles that no other tile covers.
  void add_open_sides(const Obstacle& obstacle, std::vector<WallLine>& walls) const {
    const TileGrid& grid = *obstacle.grid;
    const auto [row, first, last] = obstacle.run;
    const auto x_at = [&, start = first](int column) {
      return obstacle.a.x + (column - start) * grid.cell_size().x;
    };
    if (!grid.solid({first - 1, row})) add_wall(obstacle.a, {obstacle.a.x, obstacle.b.y}, 0, walls);
    if (!grid.solid({last + 1, row})) add_wall({obstacle.b.x, obstacle.a.y}, obstacle.b, 0, walls);
    for (const auto& [beside, y] : {std::pair(row - 1, obstacle.a.y), std::pair(row + 1, obstacle.b.y)}) {
      for (int column = first; column <= last; ++column) {
        const int start = column;
        while (column <= last && !grid.solid({column, beside})) ++column;
        if (column > start) add_wall({x_at(start), y}, {x_at(column), y}, 0, walls);
      }
    }
  }

  const Scenery& scenery_;
  double cell_;
  Vec2 corner_;
};

/// The cell to the left or above, if no wall can lie between the two centres. `clearances` are those of the
/// centres.
std::optional<std::size_t> joined_cell_before(std::size_t cell, std::span<const double> clearances) {
  // The centres are 1 apart, so discs with these radii together cover the line between them, with some to
  // spare.
  constexpr double kCovering = 1.05;
  constexpr auto kSide = static_cast<std::size_t>(kBlockSide);
  const auto joins = [&](std::size_t other) { return clearances[cell] + clearances[other] > kCovering; };
  if (cell % kSide > 0 && joins(cell - 1)) return cell - 1;
  if (cell >= kSide && joins(cell - kSide)) return cell - kSide;
  return std::nullopt;
}

void survey_solids(const Surveyor& surveyor, LayerBits layers, BlockSurvey& survey) {
  const std::vector obstacles = surveyor.obstacles_on(layers);
  for (const Obstacle& obstacle : obstacles) surveyor.add_walls(obstacle, survey.walls);
  std::ranges::sort(survey.walls);
  const auto is_free = [&](Vec2 point) {
    bool is_held = false;
    surveyor.for_each_holder(obstacles, layers, point, [&](const BodyTraits&) { is_held = true; });
    return !is_held;
  };
  if (survey.walls.empty()) {
    survey.is_solid = !is_free(center_of_cell(0));
    return;
  }
  // A probe is on the same side of every wall as its cell's centre, unless a wall is nearer than this.
  constexpr double kProbeReach = 0.43;
  constexpr std::uint8_t kAllProbes = (1U << kProbes.size()) - 1;
  survey.free_probes.resize(kBlockCells);
  std::array<double, kBlockCells> clearances{};
  for (std::size_t cell = 0; cell < kBlockCells; ++cell) {
    const Vec2 center = center_of_cell(cell);
    clearances[cell] = nearness_of_point(survey.walls, center).clearance;
    // To ask what holds a point is the slowest part of a survey, and most cells can take a neighbour's
    // answer.
    const std::optional known = joined_cell_before(cell, clearances);
    const bool is_center_free = known ? (survey.free_probes[*known] & 1U) != 0 : is_free(center);
    std::uint8_t& bits = survey.free_probes[cell] = is_center_free ? kAllProbes : 0;
    if (clearances[cell] > kProbeReach) continue;
    bits &= 1U;
    for (std::size_t probe = 1; probe < kProbes.size(); ++probe)
      bits |= static_cast<std::uint8_t>(is_free(center + kProbes[probe]) ? 1U << probe : 0U);
  }
}

void survey_costs(const Surveyor& surveyor, const GroundCosts& costs, LayerBits walls, BlockSurvey& survey) {
  LayerBits layers = 0;
  for (int layer = 0; layer < kLayerCount; ++layer)
    layers |= costs[static_cast<std::size_t>(layer)] > 1 ? bit_of(layer) : 0;
  layers &= ~walls;
  if (layers == 0 || survey.is_solid) return;
  const std::vector obstacles = surveyor.obstacles_on(layers);
  for (std::size_t cell = 0; cell < kBlockCells; ++cell) {
    surveyor.for_each_holder(obstacles, layers, center_of_cell(cell), [&](const BodyTraits& owner) {
      survey.costs.resize(kBlockCells, 1);
      survey.costs[cell] = std::max(survey.costs[cell], costs[owner.layer]);
    });
  }
}

}  // namespace

/// A passage that a body fits then holds the centre of a cell. A cell that is a whole tile may be twice as
/// wide.
MapKind map_kind_for(double radius, LayerBits walls, const TileGrid* tiles) {
  const double tile = tiles != nullptr ? std::min(tiles->cell_size().x, tiles->cell_size().y) : 1;
  double cell = std::ldexp(tile, std::ilogb(2 * radius / tile));
  if (tiles != nullptr && 2 * cell == tile) cell = tile;
  return {walls, tiles != nullptr ? tiles->bounds().min : Vec2{}, cell};
}

BlockSurvey survey_block(const Scenery& scenery, const MapKind& kind, BlockPlace place) {
  const Surveyor surveyor(scenery, kind, place);
  BlockSurvey survey;
  survey_solids(surveyor, kind.walls, survey);
  survey_costs(surveyor, scenery.costs, kind.walls, survey);
  return survey;
}

}  // namespace jostle::detail
