// Finds the links between the nodes of a block and those of the blocks around it.

#include "steering/map/nav_map.hpp"

#include <iterator>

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
    const auto first = static_cast<std::ptrdiff_t>(links.size());
    for_each_step(region, [&](const Step& step) {
      auto link =
          std::find_if(links.begin() + first, links.end(), [&](const Link& one) { return step.is_of(one); });
      if (link == links.end()) link = links.insert(link, straight_link(region, step));
      if (link->clearance >= step.room - MapCell::kClearanceUnit) return;
      const double clearance =
          nearness_of_line(walls_near(step.cell), step.way[0], step.way[3], step.room).clearance;
      if (clearance <= 0) return;
      link->most_clearance = std::max(link->most_clearance, static_cast<float>(step.room));
      offer(step.way, clearance, *link);
    });
    links.erase(std::remove_if(links.begin() + first, links.end(),
                               [](const Link& link) { return link.clearance <= 0; }),
                links.end());
  }

  void ease(std::uint32_t region, Link& link) {
    for_each_step(region, [&](Step step) {
      if (!step.is_of(link) || link.clearance >= step.room - MapCell::kClearanceUnit) return;
      const std::span near = walls_near(step.cell);
      const double most = std::min(step.room, half_of_gap(near, step.way[0], step.way[3]));
      if (most <= link.clearance + MapCell::kClearanceUnit ||
          nearness_of_line(near, step.way[0], step.way[3]).clearance <= 0)
        return;
      const double clearance = bend_clear(near, most, step.way);
      offer(step.way, clearance, link);
    });
  }

 private:
  /// A way from the point of a cell to that of one beside it, in another region.
  struct Step {
    std::size_t cell = 0;
    const Block* block = nullptr;  ///< This and the region are the other cell's.
    std::uint32_t region = 0;
    double room = 0;  ///< The lesser clearance of the two points.
    std::array<Vec2, 4> way;

    [[nodiscard]] bool is_of(const Link& link) const {
      return link.block == block->number && link.region == region;
    }
  };

  template <class Visit>
  void for_each_step(std::uint32_t region, const Visit& visit) const {
    for (std::size_t cell = 0; cell < kBlockCells; ++cell) {
      if (middle_.cell(cell).region != region) continue;
      for (std::size_t neighbor = 0; neighbor < around_.size(); ++neighbor) {
        const std::size_t column = cell % kBlockSide + neighbor % 3 + kBlockSide - 1;
        const std::size_t row = cell / kBlockSide + neighbor / 3 + kBlockSide - 1;
        const Block& block = *around_[row / kBlockSide * 3 + column / kBlockSide];
        const std::size_t other_cell = row % kBlockSide * kBlockSide + column % kBlockSide;
        const MapCell other = block.cell(other_cell);
        if (other.region == MapCell::kNoRegion || (&block == &middle_ && other.region == region) ||
            !domain_.contains(block.place))
          continue;
        const Vec2 from = middle_.point_of_cell(cell);
        const Vec2 to = block.place.corner() - middle_.place.corner() + block.point_of_cell(other_cell);
        visit(Step{cell,
                   &block,
                   other.region,
                   std::min(middle_.cell(cell).clearance(), other.clearance()),
                   {from, from + (to - from) / 3, to + (from - to) / 3, to}});
      }
    }
  }

  [[nodiscard]] Link straight_link(std::uint32_t region, const Step& step) const {
    const Vec2 from = middle_.nodes[region].point;
    const Vec2 to = step.block->nodes[step.region].point;
    float clearance = kAmpleClearance;
    for (const Block* block : around_) {
      const auto [column, row] = block->place;
      const bool is_between = (column == middle_.place.column || column == step.block->place.column) &&
                              (row == middle_.place.row || row == step.block->place.row);
      if (!is_between) continue;
      const Vec2 corner = block->place.corner();
      clearance =
          static_cast<float>(nearness_of_line(block->walls, from - corner, to - corner, clearance).clearance);
    }
    return {step.block->number, step.region, clearance, clearance};
  }

  /// Leads a link along a way, if that gives it more room.
  static void offer(const std::array<Vec2, 4>& way, double clearance, Link& link) {
    if (clearance <= link.clearance) return;
    link.clearance = static_cast<float>(clearance);
    for (std::size_t i = 0; i < way.size(); ++i)
      link.bends[i] = {static_cast<float>(way[i].x), static_cast<float>(way[i].y)};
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

  /// Moves the two inner points of a way until it has `most` clearance or can gain no more, and returns what
  /// it has. This is what leads a body through the middle of a doorway that it only just fits, wherever the
  /// cells lie.
  static double bend_clear(std::span<const WallLine> near, double most, std::array<Vec2, 4>& way) {
    constexpr double kFirstStride = 0.25;
    constexpr double kLastStride = 1.0 / 256;
    constexpr int kMostRounds = 24;
    // The walls are not known much further out.
    constexpr double kMostShift = 0.75;
    const std::array straight = way;
    const auto clearance_of = [&](std::size_t leg) {
      return nearness_of_line(near, way[leg], way[leg + 1], most).clearance;
    };
    // The sum of squares still falls when only one of two tight legs is eased, as their least would not.
    const auto lack_at = [&](std::size_t point) {
      const Vec2 lacks{most - clearance_of(point - 1), most - clearance_of(point)};
      return std::max(lacks.x, lacks.y) < most && length(way[point] - straight[point]) < kMostShift
                 ? length_squared(lacks)
                 : HUGE_VAL;
    };
    const auto least_clearance = [&] {
      return std::min({clearance_of(0), clearance_of(1), clearance_of(2)});
    };
    double stride = kFirstStride;
    for (int round = 0;
         round < kMostRounds && stride >= kLastStride && least_clearance() < most - kLastStride; ++round) {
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
  block.eased_links.clear();
  for (std::uint32_t region = 0; region < block.nodes.size(); ++region) {
    block.nodes[region].first_link = static_cast<std::uint32_t>(block.links.size());
    linker.link(region, block.links);
    block.nodes[region].end_link = static_cast<std::uint32_t>(block.links.size());
  }
  block.links.shrink_to_fit();
  block.has_links = true;
}

Link ease_link(NavMap& map, const Block& block, std::uint32_t region, Link link) {
  Linker(map, block).ease(region, link);
  return link;
}

}  // namespace jostle::detail
