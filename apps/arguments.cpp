#include "arguments.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>
#include <jostle/core/version.hpp>

#include "option_values.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <limits>
#include <memory>
#include <utility>

// The only file that includes CLI11, which is slow to compile.

namespace jostle::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  jostle pairs circles.csv                 which circles overlap, and by how much
  jostle contacts tracks.csv --within 2    who met whom, and for how long
  jostle zombies --out results             an invasion of a generated city
  jostle sweep field --seeds 5 --out runs  five invasions, and their summary
  jostle map level.tmx                     what is solid in a Tiled map
  jostle play level.tmx                    run and jump on it
  jostle demo bridge                       watch and drag bodies that turn and are joined
  jostle pairs --help                      the options of a command)";

constexpr const char* kPairsExamples = R"(COL is a name in the header, or a number from 1.
The output is CSV: src,dst,normal_x,normal_y,depth,side.

Examples:
  jostle pairs circles.csv
  jostle pairs towns.csv --x longitude --y latitude --lon-lat --within 5000 --count
  jostle pairs tracks.txt --x 3 --y 4 --id 1 --by 2 --radius 0.2 -o contacts.csv
  jostle pairs labels.csv --box left,top,width,height --plot labels.png)";

constexpr const char* kContactsExamples = R"(COL is a name in the header, or a number from 1.
T is in the unit of the times, or in seconds if they are timestamps.
The output is CSV: src,dst,start,end,duration,least_gap.

Examples:
  jostle contacts tracks.csv --within 2 --min-duration 60 --plot durations.png
  jostle contacts tracks.txt --id 1 --time 2 --x 3 --y 4 --radius 0.2 --tolerance 5 --count)";

constexpr const char* kZombiesExamples = R"(Examples:
  jostle zombies --out results
  jostle zombies --map Berlin_0_1024.map --humans 20000 --zombies 100 --steps 500 --out berlin
  jostle zombies --size 200x100 --humans 2000 --seed 7 --json
  jostle zombies siege --set kill_rate=1.8 --set human.sight=10
  jostle zombies --print-scenario > mine.toml
  jostle zombies --resume berlin --steps 1000)";

constexpr const char* kSweepExamples =
    R"(Run it again to finish a sweep that was stopped, or to add seeds or values.

Examples:
  jostle sweep --humans 1000 --vary kill_rate=0.3,1.5,2.7 --seeds 5 --out sweep
  jostle sweep siege --vary incubation=0,5 --vary kill_rate=1,2 --seeds 2 --steps 500 --out siege)";

constexpr const char* kMapExamples = R"(Examples:
  jostle map level.tmx
  jostle map level.tmj --solid Ground --solid Level/Platforms --plot level.png)";

constexpr const char* kPlayExamples = R"(Examples:
  jostle play
  jostle play level.tmx --solid Ground)";

constexpr const char* kDemoExamples = R"(Examples:
  jostle demo
  jostle demo pyramid --bodies 5050
  jostle demo rts
  jostle demo cart --gif cart.gif)";

// Prints each footer as it is written. From version 2.5 on, CLI11 would wrap the examples like a paragraph.
class VerbatimFooter final : public CLI::Formatter {
 public:
  std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode mode) const override {
    std::string help = Formatter::make_help(app, std::move(name), mode);
    help.erase(help.find_last_not_of('\n') + 1);
    return help + "\n\n" + app->get_footer() + '\n';
  }

  std::string make_footer(const CLI::App* /*app*/) const override { return {}; }
};

// Declares the options of one command.
class Options {
 public:
  explicit Options(CLI::App* command) : command_(command) {}

  // `parse(option, text)` gives the value of `target`.
  template <class Target, class Parse>
  CLI::Option* value(const std::string& name, const char* kind, Target& target, Parse parse,
                     const std::string& help) {
    return add(name, kind, help,
               [name, &target, parse](const std::string& text) { target = parse(name, text); });
  }

  template <class Target>
  CLI::Option* text(const std::string& name, const char* kind, Target& target, const std::string& help) {
    return add(name, kind, help, [&target](const std::string& text) { target = text; });
  }

  template <class Count>
  void count(const std::string& name, Count& target, const std::string& help,
             Count most = std::numeric_limits<Count>::max()) {
    const auto parse = [most](std::string_view option, std::string_view text) {
      return static_cast<Count>(parse_count(option, text, static_cast<std::uint64_t>(most)));
    };
    value(name, "N", target, parse, help + " (default: " + std::to_string(target) + ')');
  }

  void threads(int& target, const std::string& meaning = "Threads") {
    count("--threads", target, meaning + "; 0 is one for each core", limits::kMaxThreads);
  }

  void index(Index& target) {
    value("--index", "grid|quadtree", target, parse_index, "The spatial index (default: grid)");
  }

  CLI::Option* repeated(const std::string& name, const char* kind, std::vector<std::string>& target,
                        const std::string& help) {
    return command_->add_option(name, target, help)->allow_extra_args(false)->option_text(kind);
  }

  CLI::Option* add(const std::string& name, const char* kind, const std::string& help,
                   const std::function<void(const std::string&)>& store) {
    return command_->add_option_function<std::string>(name, store, help)->option_text(kind);
  }

 private:
  CLI::App* command_;
};

void add_shapes(CLI::App* command, PairsArguments& to) {
  Options options(command);
  options.text("FILE", " ", to.file, "The table, or - for standard input (default: -)");
  auto* x = options.text("--x", "COL", to.x, "The centre's x (default: x)");
  auto* y = options.text("--y", "COL", to.y, "The centre's y (default: y)");
  auto* radius = options.value("--radius", "R", to.radius, parse_distance, "One radius for all rows");
  auto* radii =
      options.text("--radius-column", "COL", to.radius_column, "Each row's radius (default: r or radius)");
  radii->excludes(radius);
  auto* box = options.value("--box", "LEFT,TOP,WIDTH,HEIGHT", to.box, parse_box,
                            "Rows are boxes, given by these four columns");
  box->excludes(x, y, radius, radii);
  options.value("--within", "D", to.search.within, parse_distance,
                "Pair rows whose gap is at most D; 0 includes touching");
  command
      ->add_flag("--lon-lat", to.search.lon_lat,
                 "x and y are longitude and latitude, and distances are metres")
      ->excludes(box);
}

void add_reading(Options& options, PairsArguments& to) {
  options.value("--delimiter", "CHAR", to.delimiter, parse_delimiter,
                "What separates the cells: a character, tab or space (default: detected)");
  options.value("--decimal-mark", "point|comma", to.decimal_mark, parse_decimal_mark,
                "The decimal mark (default: detected)");
  options.index(to.search.index);
  options.threads(to.search.threads);
}

CLI::App* add_pairs(CLI::App& app, PairsArguments& to) {
  CLI::App* command =
      app.add_subcommand("pairs", "List the rows of a table that overlap or lie near each other");
  command->footer(kPairsExamples);
  Options options(command);
  add_shapes(command, to);
  options.text("--id", "COL", to.id, "What to call each row (default: its number)");
  options.text("--by", "COL", to.by, "Pair only rows that share this value, such as a frame");
  command->add_flag("--count", to.count, "Print only the number of pairs");
  options.text("-o,--out", "FILE", to.output, "Write to this .csv or .tsv file; add .gz to compress");
  options.text("--plot,--png", "FILE.png", to.plot, "Draw the shapes, in red if they are in a pair");
  command->add_flag("--y-up", to.y_up, "Take y as pointing up, for the plot and the side column");
  command->add_flag("--skip-empty", to.skip_empty, "Skip and count rows with an empty coordinate or size");
  add_reading(options, to);
  return command;
}

CLI::App* add_contacts(CLI::App& app, ContactsArguments& to) {
  CLI::App* command =
      app.add_subcommand("contacts", "List who met whom, and for how long, in a table of tracks");
  command->footer(kContactsExamples);
  Options options(command);
  add_shapes(command, to.pairs);
  options.text("--id", "COL", to.pairs.id, "Who or what each row is about (default: id)");
  options.text("--time", "COL", to.time, "When: a number or a timestamp (default: time)");
  options.text("--by", "COL", to.pairs.by,
               "Pair only rows that share this value, such as a floor or a trial");
  options.value("--tolerance", "T", to.tolerance, parse_distance,
                "Join a pair's meetings if the break between them is at most T (default: 0)");
  options.value("--min-duration", "T", to.min_duration, parse_distance, "Drop shorter meetings (default: 0)");
  command->add_flag("--count", to.pairs.count, "Print only the number of meetings");
  options.text("-o,--out", "FILE", to.pairs.output, "Write to this .csv or .tsv file; add .gz to compress");
  options.text("--plot,--png", "FILE.png", to.pairs.plot, "Draw a histogram of the durations");
  command->add_flag("--y-up", to.pairs.y_up, "Accepted as in jostle pairs, but has no effect");
  command->add_flag("--skip-empty", to.pairs.skip_empty,
                    "Skip and count rows with an empty id, time, coordinate or size");
  options.value("--date-order", "dmy|mdy", to.date_order, parse_date_order,
                "How to read 01/02/2024 (default: detected)");
  add_reading(options, to.pairs);
  return command;
}

// Returns the options that a resumed run cannot take.
std::vector<CLI::Option*> add_scenario(Options& options, ScenarioArguments& to) {
  const outbreak::Scenario usual;
  const auto shorthand = [&](const std::string& key, const char* kind, const std::string& help) {
    std::string name = "--" + key;
    std::replace(name.begin(), name.end(), '_', '-');
    return options.add(name, kind, help + " (default: " + plain_setting(usual, key) + ')',
                       [&to, key](const std::string& text) { to.shorthands[key] = text; });
  };
  auto* file =
      options.text("SCENARIO", " ", to.scenario, "A TOML file; or city, siege or field (default: city)");
  auto* set = options.repeated("--set", "KEY=VALUE", to.assignments, "Change any setting; may be repeated");
  auto* map = shorthand("map", "FILE", "A GeoJSON, Moving AI, Tiled or PNG map; or city, fort or field");
  auto* cell = shorthand("cell_size", "S", "The side of a map cell, in metres");
  auto* solid = options.repeated("--solid", "LAYER", to.solid_layers,
                                 "A Tiled layer of walls, or a GeoJSON KEY[=VALUE]; may be repeated");
  auto* size = options.value("--size", "WxH", to.field_size, parse_size,
                             "Use an open field of this size instead of a map");
  size->excludes(map, cell, solid);
  auto* humans = shorthand("humans", "N", "Humans at the start");
  auto* zombies = shorthand("zombies", "N", "Zombies at the start");
  auto* seed = shorthand("seed", "N", "Decides the start, the wandering and every fight");
  shorthand("steps", "N", "Stop after N steps, or sooner if one side is gone");
  return {file, set, map, cell, solid, size, humans, zombies, seed};
}

CLI::App* add_zombies(CLI::App& app, ZombiesArguments& to) {
  CLI::App* command = app.add_subcommand("zombies", "Run a zombie invasion in the streets of a city");
  command->footer(kZombiesExamples);
  Options options(command);
  const std::vector<CLI::Option*> settings = add_scenario(options, to.scenario);
  auto* print =
      command->add_flag("--print-scenario", to.print_scenario, "Print every setting as TOML, and stop");
  options.index(to.execution.index);
  options.threads(to.execution.threads);
  command->add_flag("--headless", to.headless, "Open no window");
  auto* out =
      options.text("-o,--out", "DIR", to.out, "Write the tables, pictures, report and checkpoint here");
  command->add_flag("--force", to.force, "Overwrite results that are already in the folder");
  options.count("--checkpoint-every", to.checkpoint_every,
                "Save a checkpoint every N steps; 0 saves only at the end");
  auto* resume = options.text("--resume", "DIR", to.resume, "Continue from the checkpoint in this folder");
  resume->excludes(print, out);
  for (CLI::Option* setting : settings) resume->excludes(setting);
  command->add_flag("--json", to.json, "Print the outcome as one JSON object");
  return command;
}

CLI::App* add_sweep(CLI::App& app, SweepArguments& to) {
  CLI::App* command = app.add_subcommand("sweep", "Run an invasion for many seeds and settings");
  command->footer(kSweepExamples);
  Options options(command);
  add_scenario(options, to.scenario);
  options.repeated("--vary", "KEY=A,B,...", to.variations,
                   "Values to try, or FIRST:LAST:STEP; repeat it for every combination");
  options.count("--seeds", to.seeds, "Runs of each combination, from --seed upwards", limits::kMaxSweepRuns);
  options.threads(to.threads, "Runs at a time");
  options.text("-o,--out", "DIR", to.out, "Write runs.csv, summary.csv and the plots here (required)")
      ->required();
  command->add_flag("--force", to.force, "Discard the folder's finished runs, and start again");
  return command;
}

CLI::App* add_map(CLI::App& app, MapArguments& to) {
  CLI::App* command =
      app.add_subcommand("map", "Say what a Tiled map or a GeoJSON town holds, and what in it is solid");
  command->footer(kMapExamples);
  Options options(command);
  options.text("FILE", " ", to.file, "The map, as XML, JSON or GeoJSON")->required();
  options.repeated(
      "--solid", "LAYER", to.solid_layers,
      "A solid layer, group or GeoJSON KEY[=VALUE], instead of the usual rules; may be repeated");
  options.value("--cell-size", "S", to.unit, parse_distance,
                "Metres per unit, for GeoJSON in an unknown coordinate system (default: 1)");
  options.text("--plot,--png", "FILE.png", to.png, "Draw the collision geometry");
  command->add_flag("--json", to.json, "Print the summary as one JSON object");
  return command;
}

CLI::App* add_play(CLI::App& app, PlayArguments& to) {
  CLI::App* command =
      app.add_subcommand("play", "Play a small platformer, on your own Tiled map if you like");
  command->footer(kPlayExamples);
  Options options(command);
  auto* map = options.text("MAP", " ", to.map, "A Tiled map (default: the built-in level)");
  options.repeated("--solid", "LAYER", to.solid_layers, "A solid layer or group, as for jostle map")
      ->needs(map);
  return command;
}

CLI::App* add_demo(CLI::App& app, DemoArguments& to) {
  CLI::App* command =
      app.add_subcommand("demo", "Watch, drag or record scenes of rigid bodies, or command an army");
  command->footer(kDemoExamples);
  Options options(command);
  const auto up_to = [](std::uint64_t most) {
    return [most](std::string_view option, std::string_view text) { return parse_count(option, text, most); };
  };
  options.text("SCENE", " ", to.scene, "The scene to start with (default: car)");
  auto* list = command->add_flag("--list", to.list, "Print the scenes, and stop");
  options.value("--bodies", "N", to.bodies, up_to(DemoArguments::kMostBodies),
                "About how many bodies (default: the scene's own)");
  options.count("--seed", to.seed, "The seed for random sizes and positions");
  command->add_flag("--contacts", to.contacts, "Draw the contacts");
  auto* gif = options.text("--gif", "FILE.gif", to.gif, "Record the scene, and open no window");
  gif->excludes(list);
  options
      .value("--steps", "N", to.steps, up_to(DemoArguments::kMostSteps),
             "How many steps to record, at 60 a second (default: the scene's own)")
      ->needs(gif);
  return command;
}

}  // namespace

Request parse_arguments(int count, const char* const* arguments) {
  CLI::App app("Finds and resolves collisions among very many things in a plane.", "jostle");
  app.formatter(std::make_shared<VerbatimFooter>());
  app.set_version_flag("--version", "jostle " JOSTLE_VERSION);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // Or a path that starts with a slash is an option there.
  PairsArguments pairs;
  ContactsArguments contacts;
  ZombiesArguments zombies;
  MapArguments map;
  SweepArguments sweep;
  PlayArguments play;
  DemoArguments demo;
  const CLI::App* pairs_command = add_pairs(app, pairs);
  const CLI::App* contacts_command = add_contacts(app, contacts);
  const CLI::App* zombies_command = add_zombies(app, zombies);
  const CLI::App* sweep_command = add_sweep(app, sweep);
  const CLI::App* map_command = add_map(app, map);
  const CLI::App* play_command = add_play(app, play);
  const CLI::App* demo_command = add_demo(app, demo);
  app.footer(kExamples);

  try {
    app.parse(count, arguments);
  } catch (const CLI::CallForHelp&) {
    return Information{app.help()};
  } catch (const CLI::CallForVersion& version) {
    return Information{std::string(version.what()) + '\n'};
  } catch (const CLI::ParseError& error) {
    throw Error(std::string(error.what()) + "; see --help");
  }
  if (pairs_command->parsed()) return pairs;
  if (contacts_command->parsed()) return contacts;
  if (zombies_command->parsed()) return zombies;
  if (map_command->parsed()) return map;
  if (sweep_command->parsed()) return sweep;
  if (play_command->parsed()) return play;
  if (demo_command->parsed()) return demo;
  throw Error("a command is needed, pairs, contacts, zombies, sweep, map, play or demo; see --help");
}

}  // namespace jostle::cli
