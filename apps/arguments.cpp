#include "arguments.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include "option_values.hpp"

#include <CLI/CLI.hpp>

#include <limits>

// The only file that includes CLI11, which is slow to compile.

namespace jostle::cli {
namespace {

constexpr const char* kExamples = R"(Examples:
  jostle pairs circles.csv      which circles overlap, and by how much
  jostle zombies --out results  an invasion of a generated city
  jostle pairs --help           the options of a command)";

constexpr const char* kPairsExamples = R"(COL is a name in the header, or a number from 1.
The output is CSV: src,dst,normal_x,normal_y,depth,side.

Examples:
  jostle pairs circles.csv
  jostle pairs towns.csv --x longitude --y latitude --within 0.05 --count
  jostle pairs tracks.txt --x 3 --y 4 --id 1 --by 2 --radius 0.2 -o contacts.csv
  jostle pairs labels.csv --box left,top,width,height --plot labels.png)";

constexpr const char* kZombiesExamples = R"(Examples:
  jostle zombies --out results
  jostle zombies --map Berlin_0_1024.map --humans 100000 --zombies 100 --steps 1000 --out berlin
  jostle zombies --size 200x100 --humans 2000 --seed 7 --json)";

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

  void threads(int& target) {
    count("--threads", target, "Threads; 0 is one for each core", limits::kMaxThreads);
  }

 private:
  CLI::Option* add(const std::string& name, const char* kind, const std::string& help,
                   const std::function<void(const std::string&)>& store) {
    return command_->add_option_function<std::string>(name, store, help)->option_text(kind);
  }

  CLI::App* command_;
};

CLI::App* add_pairs(CLI::App& app, PairsArguments& to) {
  CLI::App* command =
      app.add_subcommand("pairs", "List the rows of a table that overlap or lie near each other");
  command->footer(kPairsExamples);
  Options options(command);
  options.text("FILE", " ", to.file, "The table (default, or -: standard input)");
  auto* x = options.text("--x", "COL", to.x, "The centre's x (default: x)");
  auto* y = options.text("--y", "COL", to.y, "The centre's y (default: y)");
  auto* radius = options.value("--radius", "R", to.radius, parse_distance, "One radius for all rows");
  auto* radii =
      options.text("--radius-column", "COL", to.radius_column, "Each row's radius (default: r or radius)");
  radii->excludes(radius);
  options
      .value("--box", "LEFT,TOP,WIDTH,HEIGHT", to.box, parse_box,
             "Rows are boxes, given by these four columns")
      ->excludes(x, y, radius, radii);
  options.value("--within", "D", to.search.within, parse_distance,
                "Pair rows whose gap is at most D; 0 includes touching");
  options.text("--id", "COL", to.id, "What to call each row (default: its number)");
  options.text("--by", "COL", to.by, "Pair only rows that share this value, such as a frame");
  command->add_flag("--count", to.count, "Print only the number of pairs");
  options.text("-o,--output", "FILE", to.output, "Write here instead of to standard output");
  options.text("--plot", "FILE.png", to.plot, "Draw the shapes, in red if they are in a pair");
  command->add_flag("--y-up", to.y_up, "For the plot and the sides, y points up as on a map");
  command->add_flag("--skip-empty", to.skip_empty, "Skip and count rows with an empty coordinate or size");
  options.value("--delimiter", "CHAR", to.delimiter, parse_delimiter,
                "A character, tab or space (default: detected)");
  options.value("--decimal", "point|comma", to.decimal_mark, parse_decimal_mark,
                "The decimal mark (default: detected)");
  options.value("--index", "grid|quadtree", to.search.index, parse_index,
                "The spatial index (default: grid)");
  options.threads(to.search.threads);
  return command;
}

CLI::App* add_zombies(CLI::App& app, ZombiesArguments& to) {
  CLI::App* command = app.add_subcommand("zombies", "Run a zombie invasion in the streets of a city");
  command->footer(kZombiesExamples);
  Options options(command);
  auto* map = options.text("--map", "FILE", to.map, "A Moving AI map (default: a generated city)");
  auto* cell = options.value("--cell-size", "S", to.cell_size, parse_length,
                             "The side of a map cell, in metres (default: 1)");
  options.value("--size", "WxH", to.field_size, parse_size, "An open field instead of a map")
      ->excludes(map, cell);
  options.count("--humans", to.settings.humans, "Humans at the start", limits::kMaxItems);
  options.count("--zombies", to.settings.zombies, "Zombies at the start", limits::kMaxItems);
  options.count("--seed", to.settings.seed, "Decides the city, the start and every fight");
  options.count("--steps", to.steps, "Stop here, unless one side is gone sooner");
  options.threads(to.settings.threads);
  command->add_flag("--headless")->description("Open no window (this version has none)");
  options.text("--out", "DIR", to.out, "Write counts.csv, agents.csv and city.png here");
  command->add_flag("--json", to.json, "Print the outcome as one JSON object");
  return command;
}

}  // namespace

Request parse_arguments(int count, const char* const* arguments) {
  CLI::App app("Finds and resolves collisions among very many things in a plane.", "jostle");
  app.set_version_flag("--version", "jostle " JOSTLE_VERSION);
  app.require_subcommand(0, 1);
  PairsArguments pairs;
  ZombiesArguments zombies;
  const CLI::App* pairs_command = add_pairs(app, pairs);
  const CLI::App* zombies_command = add_zombies(app, zombies);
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
  if (zombies_command->parsed()) return zombies;
  throw Error("a command is needed, pairs or zombies; see --help");
}

}  // namespace jostle::cli
