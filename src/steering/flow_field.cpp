#include <jostle/steering/flow_field.hpp>

#include "core/check.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <utility>

namespace jostle {

using namespace detail;

namespace {

constexpr std::size_t kSides = 4;
/// The next frontier is lengthened by this many cells at a time.
constexpr std::size_t kFrontierGrowth = 1024;
constexpr std::array<Cell, 8> kMoves{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};

Cell moved(Cell cell, std::size_t move) {
  return {cell.column + kMoves[move].column, cell.row + kMoves[move].row};
}

bool allows(std::uint8_t moves, std::size_t move) { return ((moves >> move) & 1) != 0; }

constexpr std::uint8_t kNoMove = kMoves.size();
/// Marks a cell that the search has not reached, such as a solid one. Its best move is found when it is asked
/// for.
constexpr std::uint8_t kUnsettled = kNoMove + 1;

/// The first of the moves that start a shortest path. It has no branch, since any is as likely as another.
struct BestMove {
  std::size_t move = kNoMove;
  /// The bits of a length, which order lengths as their values do.
  std::uint64_t shortest = std::bit_cast<std::uint64_t>(kAnyDistance);

  void consider(std::size_t candidate, double here, double there, double cost) {
    const std::uint64_t total =
        std::bit_cast<std::uint64_t>(there + cost) | (std::uint64_t{there >= here} << 63U);
    move ^= (move ^ candidate) & (0 - std::size_t{total < shortest});
    shortest = std::min(shortest, total);
  }
};

std::array<double, 8> costs_of_moves(Vec2 cell_size) {
  const double diagonal = length(cell_size);
  return {cell_size.x, cell_size.x, cell_size.y, cell_size.y, diagonal, diagonal, diagonal, diagonal};
}

TileGridDef checked(TileGridDef grid) {
  check_range("columns", grid.columns, 1, limits::kMaxTiles);
  check_range("rows", grid.rows, 1, limits::kMaxTiles);
  const std::uint64_t product =
      static_cast<std::uint64_t>(grid.columns) * static_cast<std::uint64_t>(grid.rows);
  check_count("columns * rows", product, limits::kMaxTiles);
  const auto cells = static_cast<std::size_t>(product);
  if (!grid.solid.empty()) check_same_length("solid", grid.solid.size(), "columns * rows", cells);
  check_range("cell_size.x", grid.cell_size.x, 1 / limits::kMaxCoordinate, limits::kMaxCoordinate);
  check_range("cell_size.y", grid.cell_size.y, 1 / limits::kMaxCoordinate, limits::kMaxCoordinate);
  check_vector("origin", grid.origin);
  grid.solid.resize(cells);
  return grid;
}

void check_points(const char* name, std::span<const Vec2> points) {
  for (std::size_t i = 0; i < points.size(); ++i) check_vector({name, i}, points[i]);
}

}  // namespace

FlowField::FlowField(const TileGridDef& grid)
    : grid_(checked(grid)),
      moves_(grid_.solid.size()),
      distances_(grid_.solid.size(), kAnyDistance),
      best_moves_(grid_.solid.size(), kUnsettled) {
  find_moves();
}

void FlowField::set_goals(std::span<const Vec2> goals, double max_distance) {
  check_points("goals", goals);
  check_range("max_distance", max_distance, 0, kAnyDistance);
  // No cell is in a frontier twice, so with this much room nothing can fail once the field starts to change.
  // Only the part that is used is ever touched.
  std::vector<std::uint32_t> frontier;
  std::vector<std::uint32_t> next;
  for (auto* list : {&frontier, &next}) list->reserve(distances_.size() + kFrontierGrowth);
  if (std::exchange(moves_are_stale_, false)) find_moves();
  std::fill(distances_.begin(), distances_.end(), kAnyDistance);
  std::fill(best_moves_.begin(), best_moves_.end(), kUnsettled);
  for (const Vec2 goal : goals) {
    const std::size_t cell = index_of(grid_.nearest_cell(goal));
    if (std::exchange(distances_[cell], 0) != 0) frontier.push_back(static_cast<std::uint32_t>(cell));
  }
  spread(frontier, next, max_distance);
}

void FlowField::set_goals(std::initializer_list<Vec2> goals, double max_distance) {
  set_goals(std::span(goals), max_distance);
}

void FlowField::set_tile(Cell cell, bool solid) {
  check_range("cell.column", cell.column, 0, grid_.columns - 1);
  check_range("cell.row", cell.row, 0, grid_.rows - 1);
  grid_.solid[index_of(cell)] = solid ? 1 : 0;
  moves_are_stale_ = true;
}

double FlowField::distance(Vec2 point) const {
  check_vector("point", point);
  return distances_[index_of(grid_.nearest_cell(point))];
}

Vec2 FlowField::direction(Vec2 point) const {
  check_vector("point", point);
  return direction_from(grid_.nearest_cell(point), point);
}

std::size_t FlowField::best_move_from(Cell cell) const {
  const std::size_t index = index_of(cell);
  if (best_moves_[index] != kUnsettled) return best_moves_[index];
  const std::array<double, 8> costs = costs_of_moves(grid_.cell_size);
  BestMove best;
  for (std::size_t move = 0; move < kMoves.size(); ++move) {
    if (allows(moves_[index], move))
      best.consider(move, distances_[index], distances_[index_of(moved(cell, move))], costs[move]);
  }
  return best.move;
}

Vec2 FlowField::direction_from(Cell here, Vec2 point) const {
  const std::size_t move = best_move_from(here);
  if (move == kNoMove) return {};
  const Cell next = moved(here, move);
  const Vec2 center{(next.column + 0.5) * grid_.cell_size.x, (next.row + 0.5) * grid_.cell_size.y};
  return normalized(center - (point - grid_.origin));
}

void FlowField::distances(std::span<const Vec2> points, std::span<double> out) const {
  check_same_length("out", out.size(), "points", points.size());
  check_points("points", points);
  std::transform(points.begin(), points.end(), out.begin(), [&](Vec2 point) { return distance(point); });
}

void FlowField::directions(std::span<const Vec2> points, std::span<Vec2> out) const {
  check_same_length("out", out.size(), "points", points.size());
  check_points("points", points);
  std::transform(points.begin(), points.end(), out.begin(),
                 [&](Vec2 point) { return direction_from(grid_.nearest_cell(point), point); });
}

std::size_t FlowField::index_of(Cell cell) const {
  return static_cast<std::size_t>(cell.row) * static_cast<std::size_t>(grid_.columns) +
         static_cast<std::size_t>(cell.column);
}

bool FlowField::is_free(Cell cell) const {
  return cell.column >= 0 && cell.column < grid_.columns && cell.row >= 0 && cell.row < grid_.rows &&
         grid_.solid[index_of(cell)] == 0;
}

void FlowField::find_moves() {
  for (Cell cell; cell.row < grid_.rows; ++cell.row) {
    for (cell.column = 0; cell.column < grid_.columns; ++cell.column) {
      unsigned moves = 0;
      for (std::size_t move = 0; move < kMoves.size(); ++move) {
        const Cell to = moved(cell, move);
        const bool has_room = move < kSides || (is_free(cell) && is_free({to.column, cell.row}) &&
                                                is_free({cell.column, to.row}));
        if (has_room && is_free(to)) moves |= 1U << move;
      }
      moves_[index_of(cell)] = static_cast<std::uint8_t>(moves);
    }
  }
}

// Dijkstra's search without a heap. No path can shorten a distance that is within the cheapest move of the
// frontier's least, so each round settles all such cells, in any order.
void FlowField::spread(std::vector<std::uint32_t>& frontier, std::vector<std::uint32_t>& next,
                       double max_distance) {
  const std::array<double, 8> costs = costs_of_moves(grid_.cell_size);
  std::array<std::uint32_t, 8> offsets{};  // They wrap around to step backwards.
  for (std::size_t move = 0; move < kMoves.size(); ++move) {
    offsets[move] = static_cast<std::uint32_t>(kMoves[move].row * grid_.columns + kMoves[move].column);
  }
  for (double least = 0; !frontier.empty() && least <= max_distance; frontier.swap(next)) {
    const double settled = std::min(least + std::min(costs[0], costs[2]), max_distance);
    least = kAnyDistance;
    std::size_t count = 0;
    for (const std::uint32_t cell : frontier) {
      if (next.size() < count + kMoves.size()) next.resize(count + kFrontierGrowth);
      const double here = distances_[cell];
      least = std::min(least, std::max(here, settled));
      if (here > settled) {
        next[count++] = cell;
        continue;
      }
      const std::uint8_t moves = moves_[cell];
      BestMove best;  // The nearer neighbours are all settled by now.
      for (std::size_t move = 0; move < kMoves.size(); ++move) {
        if (!allows(moves, move)) continue;
        // Without a branch on the distance, which no processor could predict.
        double& there = distances_[cell + offsets[move]];
        next[count] = cell + offsets[move];
        count += there == kAnyDistance ? 1 : 0;
        best.consider(move, here, there, costs[move]);
        there = std::min(there, here + costs[move]);
      }
      best_moves_[cell] = static_cast<std::uint8_t>(best.move);
    }
    next.resize(count);
  }
  for (const std::uint32_t too_far : frontier) distances_[too_far] = kAnyDistance;
}

}  // namespace jostle
