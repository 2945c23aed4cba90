#pragma once

#include <jostle/core/limits.hpp>
#include <jostle/outbreak/scenario.hpp>

#include <cstdint>
#include <string_view>

namespace jostle::outbreak {

struct Setting {
  std::string_view key;
  std::string_view meaning;
  double least = 0;
  double most = limits::kMaxCoordinate;
};

/// Throws `Error`, naming the setting, if one is out of range.
void check_scenario(const Scenario& scenario);

/// Calls `visit(setting, member)` for each setting of a `Scenario`, in the order of a printed file.
template <class AnyScenario, class Visit>
void for_each_setting(AnyScenario& s, const Visit& visit) {
  constexpr double kTiny = 1e-9;
  constexpr double kAnyCount = 0x1p64;
  constexpr double kMostSpread =
      0.33;  // Speeds reach three deviations from their mean, and must stay positive.
  constexpr auto kPeople = static_cast<double>(limits::kMaxItems);
  visit(Setting{"name", "The report's title"}, s.name);
  visit(Setting{"humans", "Humans at the start", 0, kPeople}, s.humans);
  visit(Setting{"zombies", "Zombies at the start", 0, kPeople}, s.zombies);
  visit(Setting{"seed", "Decides the start, the wandering and every fight", 0, kAnyCount}, s.seed);
  visit(Setting{"steps", "Stop here, unless one side is gone sooner", 0, kAnyCount}, s.steps);
  visit(Setting{"time_step", "Seconds in a step", limits::kMinStep, limits::kMaxStep}, s.time_step);
  visit(Setting{"map", "city, fort or field; or a GeoJSON, Moving AI, Tiled or PNG file"}, s.map);
  visit(Setting{"map_seed", "Decides a generated map", 0, kAnyCount}, s.map_seed);
  visit(Setting{"width", "Of a generated map; 0 suits the number of people"}, s.width);
  visit(Setting{"height", "Likewise"}, s.height);
  visit(Setting{"cell_size", "The side of a cell, tile or pixel", kTiny}, s.cell_size);
  visit(Setting{"solid_layers",
                "A Tiled map's walls, as in [\"Houses\", \"River\"]; by default, its own solids"},
        s.solid_layers);
  visit(Setting{"bite_rate", "Bites per second, while a human and a zombie touch"}, s.bite_rate);
  visit(Setting{"kill_rate", "Zombies destroyed per second, likewise"}, s.kill_rate);
  visit(Setting{"incubation", "Seconds from a bite until the human turns"}, s.incubation);
  visit(Setting{"max_acceleration", "The most that anyone's velocity changes in a second"},
        s.max_acceleration);
  visit(Setting{"reaction_time", "Everyone looks around once in this time", kTiny}, s.reaction_time);
  visit(Setting{"route_interval", "Zombies learn where the living are once in this time", kTiny},
        s.route_interval);
  visit(Setting{"drops", "Zombies that come later, each group as [time, x, y, count]"}, s.drops);
  visit(Setting{"immune_share", "Of the humans at the start", 0, 1}, s.immune_share);
  visit(Setting{"recovery_rate", "Per second, at which a zombie becomes an immune human"}, s.recovery_rate);
  visit(Setting{"waning_rate", "Per second, at which a human loses immunity"}, s.waning_rate);
  visit(Setting{"exits", "Each as [left, top, right, bottom] in metres; a fifth number is its capacity"},
        s.exits);
  visit(Setting{"starts", "A table of x, y and state, instead of humans and zombies at random"}, s.starts);
  visit(Setting{"trajectory_every", "Steps between samples of everyone's place; 0 is none", 0, kAnyCount},
        s.trajectory_every);
  visit(Setting{"human.radius", "A human who turns keeps their size", kTiny}, s.human.radius);
  visit(Setting{"human.walk_speed", "Wandering"}, s.human.walk_speed);
  visit(Setting{"human.run_speed", "Fleeing"}, s.human.run_speed);
  visit(Setting{"human.sight", "How far they see, where no wall is in the way"}, s.human.sight);
  visit(Setting{"human.start", "[left, top, right, bottom], in fractions of the map"}, s.human.start);
  visit(Setting{"human.speed_spread", "The standard deviation of speeds, as a fraction", 0, kMostSpread},
        s.human.speed_spread);
  visit(Setting{"zombie.radius", "Of those who start as zombies", kTiny}, s.zombie.radius);
  visit(Setting{"zombie.walk_speed", "Finding the way to the living"}, s.zombie.walk_speed);
  visit(Setting{"zombie.run_speed", "Chasing"}, s.zombie.run_speed);
  visit(Setting{"zombie.sight", "How far they see, where no wall is in the way"}, s.zombie.sight);
  visit(Setting{"zombie.start", "[left, top, right, bottom], in fractions of the map"}, s.zombie.start);
  visit(Setting{"zombie.speed_spread", "The standard deviation of speeds, as a fraction", 0, kMostSpread},
        s.zombie.speed_spread);
}

}  // namespace jostle::outbreak
