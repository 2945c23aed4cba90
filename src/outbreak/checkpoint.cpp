#include <jostle/outbreak/checkpoint.hpp>

#include <jostle/core/limits.hpp>
#include <jostle/core/random.hpp>
#include <jostle/formats/text_file.hpp>

#include "outbreak/bytes.hpp"
#include "outbreak/drops.hpp"
#include "outbreak/exits.hpp"
#include "outbreak/model.hpp"

#include <cmath>
#include <utility>

// docs/checkpoints.md describes the format.

namespace jostle::outbreak {
namespace {

constexpr std::uint64_t kMagic = 0x0a5a454c54534f4aU;  // "JOSTLEZ\n"
constexpr std::uint64_t kVersion = 2;
constexpr std::uint64_t kFirstVersionWithOrders = 2;
// The codes of agents. Those before these are the first values of `State`.
constexpr std::uint64_t kBittenCode = 3;
constexpr std::uint64_t kImmuneCode = 4;
constexpr std::uint64_t kEscapedCode = 5;
constexpr std::uint64_t kEmptyChecksum = 1;

std::uint64_t checksum(std::uint64_t digest, std::span<const std::byte> more) {
  for (ByteReader in(more); !in.rest().empty();) {
    digest = jostle::detail::mix_bits(digest ^ in.whole(std::min<std::size_t>(8, in.rest().size())));
  }
  return digest;
}

void expect(bool is_sound, const char* part) {
  if (!is_sound) throw Error(std::string("the checkpoint is damaged in its ") + part);
}

void write_town(ByteWriter& out, const formats::Town& town) {
  out.point(town.bounds.min);
  out.point(town.bounds.max);
  out.whole(town.projection ? 1 : 0, 1);
  if (town.projection) {
    out.number(town.projection->meridian);
    out.number(town.projection->scale);
    out.point(town.projection->corner);
  }
  out.list(town.outlines, [&](const OutlineDef& outline) {
    out.list(outline.points, [&](Vec2 point) { out.point(point); });
    out.whole(outline.closed ? 1 : 0, 1);
  });
}

// The world checks the bounds and the outlines.
formats::Town read_town(ByteReader& in) {
  formats::Town town{.bounds = {in.point(), in.point()}};
  if (in.whole(1) != 0) {
    const formats::TownProjection projection{in.number(), in.number(), in.point()};
    expect(projection.scale > 0 &&
               std::isfinite(projection.meridian + projection.scale + length(projection.corner)),
           "town");
    town.projection = projection;
  }
  town.outlines = in.list([&] { return OutlineDef{in.list([&] { return in.point(); }), in.whole(1) != 0}; });
  return town;
}

LoadedMap read_city(ByteReader& in) {
  const auto columns = static_cast<int>(in.whole(4));
  if (columns == 0) return {.town = read_town(in)};
  TileGridDef city{.columns = columns,
                   .rows = static_cast<int>(in.whole(4)),
                   .cell_size = in.point(),
                   .origin = in.point()};
  for (const std::byte tile : in.block()) city.solid.push_back(static_cast<std::uint8_t>(tile));
  return {.grid = std::move(city)};
}

void write_setup(ByteWriter& out, const Model& model) {
  const std::string scenario = to_toml(model.scenario);
  out.block(std::as_bytes(std::span(scenario)));
  out.whole(model.town ? 0 : static_cast<std::uint64_t>(model.city.columns), 4);
  if (model.town) return write_town(out, *model.town);
  out.whole(static_cast<std::uint64_t>(model.city.rows), 4);
  out.point(model.city.cell_size);
  out.point(model.city.origin);
  out.block(std::as_bytes(std::span(model.city.solid)));
}

std::unique_ptr<Model> read_setup(ByteReader& in, const Execution& execution) {
  const std::span<const std::byte> text = in.block();
  const Scenario scenario = parse_scenario(
      {"the checkpoint's scenario", {reinterpret_cast<const char*>(text.data()), text.size()}});
  auto model = std::make_unique<Model>(scenario, read_city(in), execution);
  for (const Drop& drop : scenario.drops) check_drop(drop, model->city);
  check_exits(*model);
  return model;
}

void write_records(ByteWriter& out, const Model& model) {
  out.whole(model.drops_done);
  out.list(model.history, [&](const Counts& counts) {
    for (const std::size_t count : {counts.humans, counts.zombies, counts.destroyed, counts.bitten})
      out.whole(count, 4);
  });
  out.list(model.infections, [&](const Infection& bite) {
    out.number(bite.time);
    out.whole(bite.human, 4);
    out.whole(bite.zombie, 4);
    out.point(bite.position);
  });
  out.list(model.living.points, [&](Vec2 goal) { out.point(goal); });
}

void read_records(ByteReader& in, Model& model) {
  const auto small = [&] { return static_cast<std::uint32_t>(in.whole(4)); };
  model.drops_done = static_cast<std::size_t>(in.whole());
  model.history = in.list([&] { return Counts{small(), small(), small(), small()}; });
  model.infections = in.list([&] { return Infection{in.number(), small(), small(), in.point()}; });
  model.living.points = in.list([&] { return in.point(); });
  expect(model.drops_done <= model.scenario.drops.size() && !model.history.empty(), "history");
  model.step = model.history.size() - 1;
  model.counts = model.history.back();
  const auto is_in_range = [](Vec2 point) {
    return std::abs(point.x) <= limits::kMaxCoordinate && std::abs(point.y) <= limits::kMaxCoordinate;
  };
  expect(std::ranges::all_of(model.living.points, is_in_range), "routes");
}

bool has_further_counts(const Scenario& scenario) {
  return may_have_immunity(scenario) || !scenario.exits.empty();
}

// Each part is there only if the scenario uses it.
void write_study(ByteWriter& out, const Model& model) {
  if (has_further_counts(model.scenario)) {
    for (const Counts& counts : model.history) {
      out.whole(counts.immune, 4);
      out.whole(counts.escaped, 4);
    }
  }
  for (const std::size_t count : model.admitted) out.whole(count, 4);
  if (model.scenario.trajectory_every == 0) return;
  out.list(model.trajectories, [&](const TrajectoryPoint& point) {
    out.whole(point.step);
    out.whole(point.agent, 4);
    out.whole(static_cast<std::uint64_t>(point.state), 1);
    out.point(point.position);
  });
}

void read_study(ByteReader& in, Model& model) {
  if (has_further_counts(model.scenario)) {
    for (Counts& counts : model.history) {
      counts.immune = static_cast<std::size_t>(in.whole(4));
      counts.escaped = static_cast<std::size_t>(in.whole(4));
    }
    model.counts = model.history.back();
  }
  for (std::size_t& count : model.admitted) count = static_cast<std::size_t>(in.whole(4));
  if (model.scenario.trajectory_every == 0) return;
  model.trajectories = in.list([&] {
    const TrajectoryPoint point{in.whole(), static_cast<std::uint32_t>(in.whole(4)),
                                static_cast<State>(in.whole(1)), in.point()};
    expect(point.step <= model.step && point.state <= State::kZombie &&
               length(point.position) <= 2 * limits::kMaxCoordinate,
           "trajectories");
    return point;
  });
}

std::uint64_t code_of(const Agent& agent) {
  if (agent.state == State::kEscaped) return kEscapedCode;
  if (agent.immune) return kImmuneCode;
  return agent.bitten ? kBittenCode : static_cast<std::uint64_t>(agent.state);
}

State state_of(std::uint64_t code) {
  if (code == kEscapedCode) return State::kEscaped;
  return code < kBittenCode ? static_cast<State>(code) : State::kHuman;
}

void write_agents(ByteWriter& out, const Model& model) {
  std::size_t walker = 0;
  out.list(model.agents, [&](const Agent& agent) {
    out.whole(code_of(agent), 1);
    out.number(agent.radius);
    out.point(has_body(agent) ? model.walkers.desired_velocities[walker++] : agent.position);
  });
}

// Each agent's position holds its desired velocity until `find_walkers`.
void read_agents(ByteReader& in, Model& model) {
  model.agents = in.list([&] {
    const std::uint64_t code = in.whole(1);
    const double radius = in.number();
    const Vec2 point = in.point();
    expect(code <= kEscapedCode && radius > 0 && radius <= limits::kMaxCoordinate &&
               length(point) <= 2 * limits::kMaxCoordinate,
           "agents");
    return Agent{point, radius, state_of(code), code == kBittenCode, code == kImmuneCode};
  });
}

void find_walkers(Model& model) {
  std::vector<BodyId> bodies(model.agents.size());
  for (const BodyId body : model.world.bodies()) {
    const std::uint64_t tag = model.world.tag(body);
    expect(tag < bodies.size() && !bodies[tag], "world");
    bodies[tag] = body;
  }
  for (std::uint32_t place = 0; place < bodies.size(); ++place) {
    const Agent& agent = model.agents[place];
    expect(static_cast<bool>(bodies[place]) == has_body(agent), "world");
    if (!bodies[place]) continue;
    expect(model.world.layer(bodies[place]) == layer_of(agent), "world");
    model.walkers.add(place, bodies[place], layer_of(agent), model.world.position(bodies[place]));
    model.walkers.desired_velocities.back() = agent.position;
  }
}

// A step relies on the counts, the bites and the agents to agree.
void check_agreement(const Model& model) {
  Counts found;
  for (const Agent& agent : model.agents) {
    found.humans += agent.state == State::kHuman ? 1 : 0;
    found.zombies += agent.state == State::kZombie ? 1 : 0;
    found.destroyed += agent.state == State::kDestroyed ? 1 : 0;
    found.bitten += agent.bitten ? 1 : 0;
    found.immune += agent.immune ? 1 : 0;
    found.escaped += agent.state == State::kEscaped ? 1 : 0;
  }
  expect(found == model.counts && found.bitten <= model.infections.size(), "counts");
  std::vector<bool> was_bitten(model.agents.size());
  for (std::size_t i = 0; i < model.infections.size(); ++i) {
    const Infection& bite = model.infections[i];
    expect(std::max(bite.human, bite.zombie) < model.agents.size() && !was_bitten[bite.human] &&
               bite.time >= 0 && bite.time <= model.time_at(model.step) &&
               length(bite.position) <= 2 * limits::kMaxCoordinate,
           "infections");
    const bool is_incubating = i >= model.infections.size() - found.bitten;
    // Someone who has turned may recover, and be bitten again.
    if (!is_incubating && model.scenario.recovery_rate > 0) continue;
    expect(model.agents[bite.human].bitten == is_incubating, "infections");
    was_bitten[bite.human] = true;
  }
}

// Returns the version.
std::uint64_t read_header(ByteReader& in) {
  if (in.rest().size() < 8 || in.whole() != kMagic) throw Error("this is not a checkpoint of an invasion");
  const std::uint64_t version = in.whole();
  if (version == 0 || version > kVersion) {
    throw Error("the checkpoint has format " + std::to_string(version) +
                ", but this release reads only formats 1 to " + std::to_string(kVersion));
  }
  const std::uint64_t size = in.whole();
  const std::uint64_t digest = in.whole();
  if (size > in.rest().size()) throw Error("the checkpoint is cut off");
  if (size < in.rest().size() || digest != checksum(kEmptyChecksum, in.rest())) {
    throw Error("the checkpoint is damaged: its checksum does not match");
  }
  return version;
}

}  // namespace

// The content is made twice, first for the header's checksum, so that it is never in memory whole.
void stream_checkpoint(const Simulation& simulation, FunctionRef<void(std::span<const std::byte>)> write,
                       std::span<const std::byte> attachment) {
  const Model& model = usable(*simulation.model_);
  const std::vector<std::byte> world = model.world.snapshot();
  const std::vector<std::byte> orders = model.navigator.snapshot();
  const auto write_content = [&](ByteWriter& out) {
    write_setup(out, model);
    write_records(out, model);
    write_study(out, model);
    write_agents(out, model);
    out.block(world);
    out.block(orders);
    out.block(attachment);
    out.flush();
  };
  std::uint64_t size = 0;
  std::uint64_t digest = kEmptyChecksum;
  const auto measure = [&](std::span<const std::byte> piece) {
    size += piece.size();
    digest = checksum(digest, piece);
  };
  ByteWriter trial(measure);
  write_content(trial);

  ByteWriter out(write);
  for (const std::uint64_t word : {kMagic, kVersion, size, digest}) out.whole(word);
  write_content(out);
}

std::vector<std::byte> save_checkpoint(const Simulation& simulation, std::span<const std::byte> attachment) {
  std::vector<std::byte> bytes;
  stream_checkpoint(
      simulation,
      [&](std::span<const std::byte> piece) { bytes.insert(bytes.end(), piece.begin(), piece.end()); },
      attachment);
  return bytes;
}

Checkpoint load_checkpoint(std::span<const std::byte> bytes, const Execution& execution) {
  ByteReader in(bytes);
  const std::uint64_t version = read_header(in);
  std::unique_ptr<Model> model = read_setup(in, execution);
  read_records(in, *model);
  read_study(in, *model);
  read_agents(in, *model);
  model->world.restore(in.block());
  // Without orders, each zombie keeps its velocity until it next looks around.
  if (version >= kFirstVersionWithOrders) model->navigator.restore(in.block());
  find_walkers(*model);
  check_agreement(*model);
  const std::span<const std::byte> attachment = in.block();
  expect(in.rest().empty(), "end");
  return {Simulation(std::move(model)), {attachment.begin(), attachment.end()}};
}

}  // namespace jostle::outbreak
