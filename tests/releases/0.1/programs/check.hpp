// What the C++ programs of this release share. They need nothing but Jostle and the standard library.

#pragma once

#include <jostle/jostle.hpp>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#define CHECK(...) frozen::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define CHECK_REFUSED(...) CHECK(frozen::is_refused([&] { static_cast<void>(__VA_ARGS__); }))

namespace frozen {

inline int failures = 0;

inline void check(bool holds, const char* claim, const char* file, int line) {
  if (holds) return;
  ++failures;
  std::cerr << file << ':' << line << ": this no longer holds: " << claim << '\n';
}

template <class Call>
bool is_refused(const Call& call) {
  try {
    call();
  } catch (const jostle::Error&) {
    return true;
  }
  return false;
}

inline bool near(double a, double b, double tolerance = 1e-9) { return std::abs(a - b) <= tolerance; }
inline bool near(jostle::Vec2 a, jostle::Vec2 b, double tolerance = 1e-9) {
  return jostle::length(a - b) <= tolerance;
}

inline std::string load(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  CHECK(file.is_open());
  return {std::istreambuf_iterator<char>(file), {}};
}

inline std::span<const std::byte> bytes_of(const std::string& text) { return std::as_bytes(std::span(text)); }

inline void store(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
}

/// Spells out, to the last bit, all that the public calls of this release tell of a world.
class Description {
 public:
  Description() { text_.precision(17); }

  template <class... Values>
  void line(const Values&... values) {
    (put(values), ...);
    text_ << "|\n";
  }

  void add(const jostle::World& world) {
    const jostle::WorldConfig& config = world.config();
    line("settings", config.gravity, config.up, config.bounds, config.edges_x, config.edges_y);
    for (int a = 0; a < 32; ++a) {
      for (int b = a; b < 32; ++b) {
        const jostle::Rule rule = world.rule(a, b);
        if (!(rule.solid && rule.report && rule.stay)) line("rule", a, b, rule.solid, rule.report, rule.stay);
      }
    }
    for (const jostle::BodyId id : world.terrain()) {
      line("terrain", id, id == world.edges(), world.material(id), world.layer(id), world.tag(id),
           world.one_way(id));
      if (const auto grid = world.tile_grid(id)) line("  tiles", *grid);
      if (const auto outline = world.outline(id)) line("  outline", outline->closed, outline->points);
    }
    for (const jostle::BodyId id : world.bodies()) {
      const jostle::BodyDef d = world.definition(id);
      line("body", id, d.type, d.shape, d.position, d.angle, d.velocity, d.mass, d.material, d.layer, d.tag,
           d.gravity_scale, d.damping, d.push_priority, d.bullet, d.ignore, d.one_way, world.leader(id),
           world.contacts_of(id).size());
    }
    for (const jostle::CollisionEvent& e : world.events()) {
      line("event", e.src, e.dst, e.src_tag, e.dst_tag, e.normal, e.point, e.depth, e.time, e.approach_speed,
           e.impulse, e.cell, e.src_layer, e.dst_layer, e.side, e.phase, e.src_crushed, e.dst_crushed);
    }
    line("stats", world.stats().candidates, world.stats().collisions);
  }

  [[nodiscard]] std::string text() const { return text_.str(); }

  /// Whether this is the text of the file. It shows the first line that is not.
  [[nodiscard]] bool matches(const std::filesystem::path& path) const {
    std::istringstream actual(text());
    std::istringstream stored(load(path));
    for (std::string now, then; std::getline(actual, now), std::getline(stored, then), actual || stored;) {
      if (now == then && actual && stored) continue;
      std::cerr << path << " has\n  " << then << "\nbut this release reads\n  " << now << '\n';
      return false;
    }
    return true;
  }

 private:
  template <class... Values>
  void put_all(const Values&... values) {
    (put(values), ...);
  }
  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      text_ << to_string(value) << ' ';
    } else if constexpr (std::is_arithmetic_v<Value>) {
      text_ << value + 0 << ' ';  // Adding 0 makes a number of a byte, and 0 of -0.
    } else {
      text_ << value << ' ';
    }
  }
  template <class Value>
  void put(const std::optional<Value>& value) {
    value ? put(*value) : put("-");
  }
  template <class Value>
  void put(const std::vector<Value>& values) {
    for (const Value& value : values) put(value);
  }
  void put(jostle::Vec2 v) { put_all(v.x, v.y); }
  void put(jostle::Cell cell) { put_all(cell.column, cell.row); }
  void put(const jostle::Aabb& box) { put_all(box.min, box.max); }
  void put(const jostle::Material& material) { put_all(material.restitution, material.friction); }
  void put(jostle::BodyId id) { text_ << '#' << id.index << '.' << id.generation << ' '; }
  void put(const jostle::TileGridDef& grid) {
    put_all(grid.columns, grid.rows, grid.cell_size, grid.origin);
    for (int i = 0; i < grid.columns * grid.rows; ++i)
      text_ << (grid.tile({i % grid.columns, i / grid.columns}) ? '@' : '.');
  }
  void put(const jostle::Shape& shape) {
    if (const auto* circle = shape.as<jostle::Circle>()) put_all("circle", circle->radius);
    if (const auto* box = shape.as<jostle::Box>()) put_all("box", box->width, box->height);
    if (const auto* capsule = shape.as<jostle::Capsule>())
      put_all("capsule", capsule->a, capsule->b, capsule->radius);
    if (const auto* polygon = shape.as<jostle::ConvexPolygon>())
      put_all("polygon", std::vector(polygon->points().begin(), polygon->points().end()));
  }

  std::ostringstream text_;
};

}  // namespace frozen
