#pragma once

#include <jostle/core/aabb.hpp>
#include <jostle/core/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::formats {
struct TextFile;
}

namespace jostle::outbreak {

/// The size, speeds, sight and starting area of the humans, or of the zombies.
struct Traits {
  double radius = 0.3;         ///< A human who turns keeps their size.
  double walk_speed = 0;       ///< Their speed when nobody of the other side is in sight.
  double run_speed = 0;        ///< Their speed when they flee or chase.
  double sight = 0;            ///< How far they see, from centre to centre.
  Aabb start{{0, 0}, {1, 1}};  ///< Where the side starts, in fractions of the map's width and height.
  double speed_spread = 0;     ///< The standard deviation of people's speeds, as a fraction of the mean.

  friend bool operator==(const Traits&, const Traits&) = default;
};

/// Zombies that appear during a run, in the free places nearest to a point.
struct Drop {
  double time = 0;
  Vec2 position{};
  std::size_t count = 1;

  friend bool operator==(const Drop&, const Drop&) = default;
};

/// A way out, or a shelter. Humans head for the nearest that has room, and are safe once they are in it.
struct Exit {
  Aabb area{};
  std::optional<std::size_t> capacity{};  ///< How many it takes, if there is a limit.

  friend bool operator==(const Exit&, const Exit&) = default;
};

/// The settings of an outbreak, in metres and seconds. In a TOML file, a setting's key is the name of its
/// member, such as "kill_rate" or "human.sight".
struct Scenario {
  std::string name{};  ///< The report's title.
  std::size_t humans = 12000;
  std::size_t zombies = 10;
  std::uint64_t seed = 1;        ///< Decides the start, the wandering and every fight.
  std::uint64_t steps = 100000;  ///< The run stops here, unless one side is gone sooner.
  double time_step = 0.05;

  std::string map = "city";  ///< "city", "fort" or "field" to generate one; else a file's path.
  std::uint64_t map_seed = 1;
  double width = 0;      ///< The width of a generated map. With 0, Jostle chooses it.
  double height = 0;     ///< The same for its height.
  double cell_size = 1;  ///< The side of a cell, tile or pixel.
  /// The layers of a Tiled map, or the properties in a town, that mark the walls. If the list is empty, the
  /// usual rules for that format apply.
  std::vector<std::string> solid_layers{};

  double bite_rate = 3;    ///< Bites per second of contact.
  double kill_rate = 0.3;  ///< Zombies destroyed per second of contact.
  double incubation = 0;   ///< The time from a bite until the human turns.

  double max_acceleration = 8;  ///< The most that a velocity changes in a second.
  double reaction_time = 0.5;   ///< How often each agent looks around and chooses its way.
  double route_interval = 2;    ///< How often the zombies learn where the living are.
  std::vector<Drop> drops{};

  Traits human{.walk_speed = 0.8, .run_speed = 2.2, .sight = 5};
  Traits zombie{.walk_speed = 2, .run_speed = 3, .sight = 12};

  double immune_share = 0;   ///< The share of the humans who are immune at the start.
  double recovery_rate = 0;  ///< The rate per second at which a zombie becomes an immune human.
  double waning_rate = 0;    ///< The rate per second at which a human loses immunity.
  std::vector<Exit> exits{};
  /// The path of a table of start positions. It replaces `humans`, and `zombies` too if it has a `state`
  /// column.
  std::string starts{};
  /// The number of steps between two recordings of everyone's position. With 0, nothing is recorded.
  std::uint64_t trajectory_every = 0;

  friend bool operator==(const Scenario&, const Scenario&) = default;
};

/// The key of every setting, in the order of `to_toml`. The views stay valid for the life of the program.
[[nodiscard]] std::vector<std::string_view> setting_keys();
/// Changes one setting. Write `value` as in TOML, such as "0.3" or "[0, 0, 0.5, 1]", though text needs no
/// quotes.
///
/// Throws `Error`, and changes nothing, for a bad value or an unknown key. For a misspelt key, the message
/// suggests the closest real one.
void set_setting(Scenario& scenario, std::string_view key, std::string_view value);
/// One setting, spelt as in TOML. Throws `Error` for an unknown key.
[[nodiscard]] std::string get_setting(const Scenario& scenario, std::string_view key);

/// A commented TOML file of every setting, which reads back as `scenario`.
[[nodiscard]] std::string to_toml(const Scenario& scenario);
/// Reads a scenario from TOML text, which is first decoded by `formats::decode_text`. Settings that it leaves
/// out keep their defaults. Throws `Error`, naming the line, for bad TOML, an unknown key, a bad value, or
/// input past a limit.
[[nodiscard]] Scenario parse_scenario(const formats::TextFile& file);

/// The names of the built-in scenarios: "city", "siege" and "field".
[[nodiscard]] std::vector<std::string_view> built_in_scenarios();
/// Returns the built-in scenario with this name, or else reads the TOML file at this path. The path of a map
/// in the file is relative to the file's folder. Throws `Error` if the file cannot be read or is malformed.
[[nodiscard]] Scenario read_scenario(const std::string& name_or_path);

/// A scenario, and the warnings about its file.
struct LoadedScenario {
  Scenario scenario{};
  std::vector<std::string> warnings{};  ///< Each names the file. A file with no setting in it gets a warning.
};

/// The same as `read_scenario`, but it also returns the warnings.
[[nodiscard]] LoadedScenario load_scenario(const std::string& name_or_path);

}  // namespace jostle::outbreak
