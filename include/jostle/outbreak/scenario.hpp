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

/// What one side is like.
struct Traits {
  double radius = 0.3;         ///< A human who turns keeps their size.
  double walk_speed = 0;       ///< With nobody of the other side in sight.
  double run_speed = 0;        ///< Fleeing or chasing.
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

/// All that decides an outbreak, in metres and seconds. A setting's key is its member's name, as in
/// "kill_rate" and "human.sight".
struct Scenario {
  std::string name{};  ///< The report's title.
  std::size_t humans = 12000;
  std::size_t zombies = 10;
  std::uint64_t seed = 1;        ///< Decides the start, the wandering and every fight.
  std::uint64_t steps = 100000;  ///< The run stops here, unless one side is gone sooner.
  double time_step = 0.05;

  std::string map = "city";  ///< "city", "fort" or "field" to generate one; else a file's path.
  std::uint64_t map_seed = 1;
  double width = 0;  ///< Of a generated map; 0 suits the number of people.
  double height = 0;
  double cell_size = 1;  ///< The side of a cell, tile or pixel.
  /// A Tiled map's layers, or a town's properties, that make walls. If there are none, the map decides.
  std::vector<std::string> solid_layers{};

  double bite_rate = 3;    ///< Per second of contact.
  double kill_rate = 0.3;  ///< Per second of contact.
  double incubation = 0;   ///< From a bite until the human turns.

  double max_acceleration = 8;  ///< As for `World::steer`.
  double reaction_time = 0.5;   ///< Each agent looks around, and chooses its way, once in this time.
  double route_interval = 2;    ///< How often the zombies learn where the living are.
  std::vector<Drop> drops{};

  Traits human{.walk_speed = 0.8, .run_speed = 2.2, .sight = 5};
  Traits zombie{.walk_speed = 2, .run_speed = 3, .sight = 12};

  double immune_share = 0;   ///< Of the humans at the start.
  double recovery_rate = 0;  ///< Per second, at which a zombie becomes an immune human.
  double waning_rate = 0;    ///< Per second, at which a human loses immunity.
  std::vector<Exit> exits{};
  std::string starts{};  ///< The path of a table of everyone's place, instead of `humans` and `zombies`.
  std::uint64_t trajectory_every = 0;  ///< The steps between two samples of everyone's place; 0 is none.

  friend bool operator==(const Scenario&, const Scenario&) = default;
};

/// The key of every setting, in the order of `to_toml`. The text lasts for ever.
[[nodiscard]] std::vector<std::string_view> setting_keys();
/// Changes one setting. `value` is spelt as in TOML ("0.3", "[0, 0, 0.5, 1]"), but text needs no quotes.
/// Throws `Error`, and changes nothing, for a bad value or for an unknown key, offering the nearest.
void set_setting(Scenario& scenario, std::string_view key, std::string_view value);
/// One setting, spelt as in TOML. Throws `Error` for an unknown key.
[[nodiscard]] std::string get_setting(const Scenario& scenario, std::string_view key);

/// A commented TOML file of every setting, which reads back as `scenario`.
[[nodiscard]] std::string to_toml(const Scenario& scenario);
/// The defaults, changed by a TOML file, which is decoded as by `formats::decode_text`. Throws `Error`,
/// naming the line, for bad TOML, an unknown key, a bad value or a limit that is passed.
[[nodiscard]] Scenario parse_scenario(const formats::TextFile& file);

/// "city", "siege" and "field".
[[nodiscard]] std::vector<std::string_view> built_in_scenarios();
/// A built-in scenario by its name, or else a TOML file by its path. A map that the file names is looked for
/// from the file's folder. Throws `Error` if it cannot be read or is malformed.
[[nodiscard]] Scenario read_scenario(const std::string& name_or_path);

/// A scenario, and what its author should be told.
struct LoadedScenario {
  Scenario scenario{};
  std::vector<std::string> warnings{};  ///< Each names the file. One that holds no setting gets one.
};

/// `read_scenario`, with warnings.
[[nodiscard]] LoadedScenario load_scenario(const std::string& name_or_path);

}  // namespace jostle::outbreak
