// Plays some scenes for a while, and saves them for another platform to take up. However the frames are
// shared out among platforms, the last must print what one run of all the frames prints.

#include "scenes.hpp"

#include <charconv>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string>

namespace jostle::relay {
namespace {

constexpr std::string_view kUsage =
    "Usage: jostle_relay FRAMES [SAVE [LOAD]]\n"
    "Plays each scene for FRAMES more frames, from the start or from the file LOAD, and writes the file "
    "SAVE.\n"
    "Prints each scene's frame, the world's hash, and digests of its reports and of its snapshots.\n";

/// No scene's snapshot comes near this, so a greater length means that the file is damaged.
constexpr std::uint64_t kLongestSnapshot = std::uint64_t{1} << 26U;

// The file holds each scene's frame, its digest of reports and its two snapshots. Numbers are little-endian.

void write_number(std::ostream& out, std::uint64_t number) {
  for (unsigned shift = 0; shift < 64; shift += 8) out.put(static_cast<char>(number >> shift));
}

std::uint64_t read_number(std::istream& in) {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64; shift += 8) number |= static_cast<std::uint64_t>(in.get()) << shift;
  if (!in) throw std::runtime_error("the file to load is cut off");
  return number;
}

void write_snapshot(std::ostream& out, std::span<const std::byte> bytes) {
  write_number(out, bytes.size());
  out.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
}

std::vector<std::byte> read_snapshot(std::istream& in) {
  const std::uint64_t size = read_number(in);
  if (size > kLongestSnapshot)
    throw std::runtime_error("the file to load is not one that jostle_relay saved");
  std::vector<std::byte> bytes(static_cast<std::size_t>(size));
  in.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size));
  if (!in) throw std::runtime_error("the file to load is cut off");
  return bytes;
}

std::uint64_t digest(std::span<const std::byte> bytes) {
  std::uint64_t value = 0;
  for (const std::byte byte : bytes) value = Random(value, std::to_integer<std::uint64_t>(byte)).next();
  return value;
}

void play_frame(Game& game, const Player& player, std::uint64_t frame) {
  Random random(1, frame);
  player(static_cast<int>(frame), random);
  game.navigator.steer(kDt);
  game.world.step(kDt);
  for (const CollisionEvent& event : game.world.events()) {
    game.note(event.src);
    game.note(event.dst);
    game.note(static_cast<std::uint64_t>(event.phase));
    game.note(event.point);
    game.note(event.normal * event.impulse);
  }
}

/// A file that is not open is left alone.
void play_scene(const Scene& scene, std::uint64_t frames, std::ifstream& load, std::ofstream& save) {
  Game game(scene.config, scene.walking);
  Random random(0);
  const Player player = scene.build(game, random);
  std::uint64_t frame = 0;
  if (load.is_open()) {
    frame = read_number(load);
    game.reports = read_number(load);
    game.world.restore(read_snapshot(load));
    game.navigator.restore(read_snapshot(load));
  }
  for (const std::uint64_t end = frame + frames; frame < end; ++frame) play_frame(game, player, frame);

  const std::vector<std::byte> world = game.world.snapshot();
  const std::vector<std::byte> navigator = game.navigator.snapshot();
  if (save.is_open()) {
    write_number(save, frame);
    write_number(save, game.reports);
    write_snapshot(save, world);
    write_snapshot(save, navigator);
  }
  std::cout << std::left << std::setfill(' ') << std::setw(11) << scene.name << std::dec << frame;
  for (const std::uint64_t value : {game.world.hash(), game.reports, digest(world), digest(navigator)})
    std::cout << ' ' << std::right << std::setfill('0') << std::setw(16) << std::hex << value;
  std::cout << '\n';
}

std::uint64_t parse_frames(const std::string& text) {
  std::uint16_t frames = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), frames);
  if (error != std::errc{} || end != text.data() + text.size())
    throw std::runtime_error("FRAMES must be a whole number from 0 to 65535, not '" + text + "'");
  return frames;
}

void run(const std::vector<std::string>& arguments) {
  const std::uint64_t frames = parse_frames(arguments[0]);
  std::ifstream load;
  std::ofstream save;
  if (arguments.size() > 2) {
    if (arguments[1] == arguments[2]) throw std::runtime_error("SAVE and LOAD must be different files");
    load.open(arguments[2], std::ios::binary);
    if (!load) throw std::runtime_error("cannot read " + arguments[2]);
  }
  if (arguments.size() > 1) save.open(arguments[1], std::ios::binary);
  for (const Scene& scene : scenes()) play_scene(scene, frames, load, save);
  if (arguments.size() > 1 && !save.flush()) throw std::runtime_error("cannot write " + arguments[1]);
}

}  // namespace
}  // namespace jostle::relay

int main(int count, char** arguments) {
  if (count < 2 || count > 4) {
    std::cerr << jostle::relay::kUsage;
    return 2;
  }
  try {
    jostle::relay::run({arguments + 1, arguments + count});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "jostle_relay: " << error.what() << '\n';
    return 1;
  }
}
