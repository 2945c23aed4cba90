// Finds the links between the nodes of a block and those of the blocks around it.

#include "steering/map/nav_map.hpp"

namespace jostle::detail {
namespace {

/// Its points measure from the corner of the block in the middle.
class Linker {
 public:
  Linker(NavMap& map, const Block& middle) : middle_(middle), domain_(map.domain()) {
    std::size_t i = 0;
    BlockRange::around(middle.place, 1).for_each([&](BlockPlace place) {
      const Block* block = around_[i++] = &map.divided(place);
      const Vec2 shift = place.corner() - middle.place.corner();
      const auto x = static_cast<float>(shift.x);
      const auto y = static_cast<float>(shift.y);
      for (const WallLine& wall : block->walls)
        walls_.push_back({wall.ax + x, wall.ay + y, wall.bx + x, wall.by + y, wall.skin});
    });
  }

  /// Adds the links of one region.
  void link(std::uint32_t region, std::vector<Link>& links) {
    const std::size_t first = links.size();
    // Most links have ample room by some straight step, so those are all tried first.
    for (const bool bends : {false, true}) {
      for (std::size_t cell = 0; cell < kBlockCells; ++cell) {
        if (middle_.cell(cell).region != region) continue;
        for (int down = -1; down <= 1; ++down) {
          for (int across = -1; across <= 1; ++across) link_cells(cell, across, down, bends, first, links);
        }
      }
      if (std::all_of(links.begin() + static_cast<std::ptrdiff_t>(first), links.end(),
                      [](const Link& link) { return link.clearance >= kAmpleClearance; }))
        break;
    }
    links.erase(std::remove_if(links.begin() + static_cast<std::ptrdiff_t>(first), links.end(),
                               [](const Link& link) { return link.clearance <= 0; }),
                links.end());
  }

 private:
  void link_cells(std::size_t cell, int across, int down, bool bends, std::size_t first,
                  std::vector<Link>& links) {
    const auto column = static_cast<std::size_t>(static_cast<int>(cell % kBlockSide) + across + kBlockSide);
    const auto row = static_cast<std::size_t>(static_cast<int>(cell / kBlockSide) + down + kBlockSide);
    const Block& block = *around_[row / kBlockSide * 3 + column / kBlockSide];
    const std::size_t other_cell = row % kBlockSide * kBlockSide + column % kBlockSide;
    const MapCell own = middle_.cell(cell);
    const MapCell other = block.cell(other_cell);
    if (other.region == MapCell::kNoRegion || !domain_.contains(block.place) ||
        (&block == &middle_ && other.region == own.region))
      return;
    const Vec2 corner = middle_.place.corner();
    auto link = std::find_if(
        links.begin() + static_cast<std::ptrdiff_t>(first), links.end(),
        [&](const Link& one) { return one.block == block.number && one.region == other.region; });
    if (link == links.end()) {
      const auto straight =
          static_cast<float>(nearness_of_line(walls_, middle_.nodes[own.region].point - corner,
                                              block.nodes[other.region].point - corner)
                                 .clearance);
      link = links.insert(link, {block.number, other.region, straight, straight});
    }
    const double most = std::min(own.clearance(), other.clearance());
    if (link->clearance < most - MapCell::kClearanceUnit)
      widen(walls_near(cell), middle_.point_of_cell(cell), block.place.corner() - corner + block.point_of_cell(other_cell),
            most, bends, *link);
  }

  /// The walls that matter to a step from one cell to the next.
  std::span<const WallLine> walls_near(std::size_t cell) {
    constexpr double kReach = 3.25;
    if (std::exchange(near_cell_, cell) == cell) return near_;
    const Vec2 center = center_of_cell(cell);
    near_.clear();
    std::ranges::copy_if(walls_, std::back_inserter(near_), [&](const WallLine& wall) {
      const double reach = kReach + wall.skin;
      return length_squared(nearest_on_segment(wall.a(), wall.b(), center) - center) < reach * reach;
    });
    return near_;
  }

  /// No bend gives a way more room than half the gap between two walls that it passes between.
  static double half_of_gap(std::span<const WallLine> near, Vec2 from, Vec2 to) {
    std::array<Nearness, 2> sides{{{2 * kAmpleClearance}, {2 * kAmpleClearance}}};
    std::array<double, 2> skins{HUGE_VAL, HUGE_VAL};
    for (const WallLine& wall : near) {
      const Nearness one = nearness_of_line({&wall, 1}, from, to, 2 * kAmpleClearance);
      const std::size_t side = cross(to - from, one.on_wall - from) > 0 ? 1 : 0;
      if (one.clearance >= sides[side].clearance) continue;
      sides[side] = one;
      skins[side] = wall.skin;
    }
    const Vec2 across = sides[1].on_wall - sides[0].on_wall;
    const bool passes_between = (cross(across, from - sides[0].on_wall) < 0) != (cross(across, to - sides[0].on_wall) < 0);
    return skins[0] + skins[1] < HUGE_VAL && passes_between ? (length(across) - skins[0] - skins[1]) / 2 : HUGE_VAL;
  }

  /// Leads a link over the points of two cells, if that gives it more room.
  static void widen(std::span<const WallLine> near, Vec2 from, Vec2 to, double most, bool bends, Link& link) {
    std::array way{from, from + (to - from) / 3, to + (from - to) / 3, to};
    double clearance = nearness_of_line(near, from, to, most).clearance;
    if (clearance <= 0) return;
    if (bends) {
      most = std::min(most, half_of_gap(near, from, to));
      if (most <= link.clearance + MapCell::kClearanceUnit) return;
      clearance = bend_clear(near, most, way);
    }
    if (clearance <= link.clearance) return;
    link.clearance = static_cast<float>(clearance);
    for (std::size_t i = 0; i < way.size(); ++i)
      link.bends[i] = {static_cast<float>(way[i].x), static_cast<float>(way[i].y)};
  }

  /// Moves the two inner points of a way until it has `most` clearance or can gain no more, and returns what
  /// it has. This is what leads a body through the middle of a doorway that it only just fits, wherever the
  /// cells lie.
  static double bend_clear(std::span<const WallLine> near, double most, std::array<Vec2, 4>& way) {
    constexpr double kFirstStride = 0.25;
    constexpr double kLastStride = 1.0 / 256;
    constexpr int kMostRounds = 24;
    const auto clearance_of = [&](std::size_t leg) {
      return nearness_of_line(near, way[leg], way[leg + 1], most).clearance;
    };
    // The sum of squares still falls when only one of two tight legs is eased, as their least would not.
    const auto lack_at = [&](std::size_t point) {
      const Vec2 lacks{most - clearance_of(point - 1), most - clearance_of(point)};
      return std::max(lacks.x, lacks.y) < most ? length_squared(lacks) : HUGE_VAL;
    };
    const auto least_clearance = [&] { return std::min({clearance_of(0), clearance_of(1), clearance_of(2)}); };
    double stride = kFirstStride;
    for (int round = 0; round < kMostRounds && stride >= kLastStride && least_clearance() < most - kLastStride; ++round) {
      bool has_gained = false;
      for (const std::size_t point : {1U, 2U}) {
        double lack = lack_at(point);
        for (const Vec2 move : {Vec2{stride, 0}, Vec2{-stride, 0}, Vec2{0, stride}, Vec2{0, -stride}}) {
          if (lack == 0) break;
          const Vec2 before = std::exchange(way[point], way[point] + move);
          const double tried = lack_at(point);
          has_gained |= tried < lack;
          if (tried >= lack) way[point] = before;
          lack = std::min(lack, tried);
        }
      }
      if (!has_gained) stride /= 2;
    }
    return least_clearance();
  }

  const Block& middle_;
  BlockRange domain_;
  std::array<const Block*, 9> around_{};
  std::vector<WallLine> walls_;  // Of all nine.
  std::vector<WallLine> near_;
  std::size_t near_cell_ = kBlockCells;
};

}  // namespace

void find_links(NavMap& map, Block& block) {
  Linker linker(map, block);
  block.links.clear();
  for (std::uint32_t region = 0; region < block.nodes.size(); ++region) {
    block.nodes[region].first_link = static_cast<std::uint32_t>(block.links.size());
    linker.link(region, block.links);
    block.nodes[region].end_link = static_cast<std::uint32_t>(block.links.size());
  }
  block.links.shrink_to_fit();
  block.has_links = true;
}

}  // namespace jostle::detail
