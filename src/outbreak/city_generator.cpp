#include "outbreak/city_generator.hpp"

#include <jostle/outbreak/city.hpp>

#include "outbreak/streams.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

// The land is cut by ever narrower roads until blocks remain. Each is built on, or left as a square or a
// park. Last, two boulevards are driven through from corner to corner, and meet in a round place.

namespace jostle::outbreak {
namespace {

constexpr int kRingRoad = 4;
constexpr int kLongestBlock = 40;
constexpr int kHouseDepth = 6;

// A rectangle of cells.
struct Plot {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] Plot inset(int margin) const {
    return {left + margin, top + margin, width - 2 * margin, height - 2 * margin};
  }
  [[nodiscard]] Plot middle(int w, int h) const {
    return {left + (width - w) / 2, top + (height - h) / 2, w, h};
  }
  [[nodiscard]] int longer_side() const { return std::max(width, height); }
  [[nodiscard]] int shorter_side() const { return std::min(width, height); }
};

class CityBuilder {
 public:
  CityBuilder(int columns, int rows, std::uint64_t seed)
      : city_{.columns = columns, .rows = rows}, random_(stream(seed, Purpose::kCity)) {
    city_.solid.resize(index(0, rows));
  }

  TileGridDef build_city() {
    build_on({0, 0, city_.columns, city_.rows});
    lay_boulevards();
    return std::move(city_);
  }

  TileGridDef build_fort() {
    constexpr int kWall = 3;
    constexpr int kGate = 5;
    const int country = city_.columns * 2 / 5;
    const Plot town{country + kWall, 0, city_.columns - country - kWall, city_.rows};
    build_on(town);
    fill(town.middle(town.width, 2 * kGate), 0);  // The high street.
    const Plot wall{country, 0, kWall, city_.rows};
    fill(wall, 1);
    fill(wall.middle(2 * kWall + 1, 3 * kGate), 1);  // The gatehouse.
    fill(wall.middle(2 * kWall + 1, kGate), 0);
    return std::move(city_);
  }

 private:
  void build_on(const Plot& town) {
    std::vector<Plot> land{town.inset(kRingRoad)};
    while (!land.empty()) {
      const Plot plot = land.back();
      land.pop_back();
      if (plot.longer_side() <= kLongestBlock) {
        develop(plot);
      } else {
        const auto [first, second] = divide(plot, road_width(plot));
        land.insert(land.end(), {first, second});
      }
    }
  }

  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(city_.columns) +
           static_cast<std::size_t>(column);
  }

  void fill(const Plot& plot, std::uint8_t solid) {
    for (int row = plot.top; row < plot.top + plot.height; ++row) {
      std::fill_n(&city_.solid[index(plot.left, row)], plot.width, solid);
    }
  }

  static int road_width(const Plot& plot) {
    if (plot.longer_side() > 4 * kLongestBlock) return 8;
    return plot.longer_side() > 2 * kLongestBlock ? 6 : 4;
  }

  // The two parts that a road across the longer side leaves.
  std::pair<Plot, Plot> divide(const Plot& plot, int road) {
    const int land = plot.longer_side() - road;
    const int near = static_cast<int>(land * random_.uniform(0.38, 0.62));
    if (plot.width >= plot.height) {
      return {{plot.left, plot.top, near, plot.height},
              {plot.left + near + road, plot.top, land - near, plot.height}};
    }
    return {{plot.left, plot.top, plot.width, near},
            {plot.left, plot.top + near + road, plot.width, land - near}};
  }

  void develop(const Plot& block) {
    const double use = random_.uniform();
    if (use < 0.06) {
      fill(block.middle(3, 3), 1);  // A square with a monument.
    } else if (use < 0.12) {
      plant_park(block);
    } else if (use < 0.45 && block.shorter_side() >= 3 * kHouseDepth) {
      build_around_courtyard(block);
    } else if (use < 0.75 && block.longer_side() >= 4 * kHouseDepth) {
      const auto [first, second] = divide(block, 2);  // An alley.
      fill(first, 1);
      fill(second, 1);
    } else {
      fill(block, 1);
    }
  }

  // The trees stand too far apart to enclose anything.
  void plant_park(const Plot& block) {
    constexpr int kSpacing = 5;
    for (int y = 0; y + kSpacing <= block.height; y += kSpacing) {
      for (int x = 0; x + kSpacing <= block.width; x += kSpacing) {
        const int left = block.left + x + static_cast<int>(random_.below(3));
        const int top = block.top + y + static_cast<int>(random_.below(3));
        if (random_.uniform() < 0.7) fill({left, top, 2, 2}, 1);
      }
    }
  }

  void build_around_courtyard(const Plot& block) {
    constexpr int kGate = 3;
    fill(block, 1);
    fill(block.inset(kHouseDepth), 0);
    fill(block.width > block.height ? block.middle(kGate, block.height) : block.middle(block.width, kGate),
         0);
  }

  void lay_boulevards() {
    constexpr double kHalfWidth = 4.5;
    constexpr double kPlaceRadius = 24;
    constexpr double kMonumentRadius = 5;
    const Vec2 center = city_.bounds().center();
    const Vec2 diagonal = normalized(center);
    for (int row = 0; row < city_.rows; ++row) {
      for (int column = 0; column < city_.columns; ++column) {
        const Vec2 offset{std::abs(column + 0.5 - center.x), std::abs(row + 0.5 - center.y)};
        if (std::abs(cross(diagonal, offset)) < kHalfWidth || length(offset) < kPlaceRadius) {
          city_.solid[index(column, row)] = length(offset) < kMonumentRadius ? 1 : 0;
        }
      }
    }
  }

  TileGridDef city_;
  Random random_;
};

}  // namespace

TileGridDef generate_city(int columns, int rows, std::uint64_t seed) {
  return CityBuilder(columns, rows, seed).build_city();
}

TileGridDef generate_fort(int columns, int rows, std::uint64_t seed) {
  return CityBuilder(columns, rows, seed).build_fort();
}

}  // namespace jostle::outbreak
