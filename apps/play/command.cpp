#include "play/command.hpp"

#include <jostle/formats/tiled.hpp>

#include "output/output.hpp"
#include "output/progress.hpp"
#include "play/drawing.hpp"
#include "play/game/game.hpp"
#include "viewer/window.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace jostle::cli {
namespace {

constexpr double kTilesHigh = 20;

Level load_level(const PlayArguments& arguments) {
  if (!arguments.map) return built_in_level();
  Level level = make_level(formats::read_tiled_map(*arguments.map, {arguments.solid_layers}), *arguments.map);
  warn(level.map.warnings);
  return level;
}

std::string describe(const Game& game) {
  if (game.coins_in_level() == 0) return game.is_won() ? "Finished" : "Exploring";
  return fmt::format("{}{} of {} coins", game.is_won() ? "Finished with " : "", game.score().coins,
                     game.coins_in_level());
}

// A camera that follows the hero, until the user drags it away and for as long as the hero then stands still.
class Follower {
 public:
  [[nodiscard]] const Camera& camera() const { return camera_; }

  void update(const Game& game, const Window& window, const Input& input, bool is_moving) {
    const Level& level = game.level();
    const bool is_cut = std::exchange(level_, &level) != &level || input.is_down(Key::kF);
    if (is_cut) reset(level, window.size());
    steer_camera(camera_, window, input);
    is_free_ = input.drag != Vec2{} || (is_free_ && !is_moving && !is_cut);
    if (is_free_) return;
    const Vec2 center = camera_.view().center();
    const Vec2 target = aim(game.shown_position(game.hero()), level);
    camera_.look_at(is_cut ? target : target + (center - target) * std::exp(-6 * input.elapsed));
  }

 private:
  void reset(const Level& level, Vec2 screen) {
    const Aabb& bounds = level.map.bounds;
    const double usual = screen.y / (kTilesHigh * level.tile);
    camera_ = Camera(std::min(usual, 200 / length(bounds.size())), 400 / level.tile);
    camera_.fit({{}, screen / usual}, {{}, screen});
  }

  // Shows as little as it can of what is outside the level.
  [[nodiscard]] Vec2 aim(Vec2 hero, const Level& level) const {
    const Aabb area = merged(level.map.bounds, expanded({hero, hero}, level.tile));
    const Vec2 slack = (area.size() - camera_.view().size()) / 2;
    const Vec2 offset = hero - area.center();
    const auto limit = [](double value, double most) {
      return most > 0 ? std::clamp(value, -most, most) : 0;
    };
    return area.center() + Vec2{limit(offset.x, slack.x), limit(offset.y, slack.y)};
  }

  Camera camera_{1, 1};
  const Level* level_ = nullptr;
  bool is_free_ = false;
};

void show_footing(const Game& game) {
  const Footing footing = game.hero().footing();
  const Vec2 position = game.hero().position();
  ImGui::Text("At %.1f, %.1f:%s%s%s", position.x, position.y,
              footing.on_floor ? " on a floor" : " in the air", footing.on_wall ? ", at a wall" : "",
              footing.on_ceiling ? ", under a ceiling" : "");
  ImGui::Text("Contacts in the level: %zu", game.scene().stats().collisions);
}

void show_panel(const Game& game, bool& overlay) {
  ImGui::SetNextWindowPos({10, 10});
  ImGui::Begin("Score", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::SetWindowFontScale(2);
  ImGui::Text("%s, %.1f s", describe(game).c_str(), game.score().time);
  ImGui::SetWindowFontScale(1);
  if (game.is_won()) {
    ImGui::Text("Enemies jumped on: %d. Times sent back: %d.", game.score().enemies, game.score().mishaps);
  }
  ImGui::TextDisabled("Arrows run, Space jumps, Down ducks and drops");
  ImGui::TextDisabled("Drag pans, the wheel zooms, R restarts");
  ImGui::Checkbox("Collision overlay (O)", &overlay);
  if (overlay) show_footing(game);
  ImGui::End();
}

void play(Game& game) {
  Window window = open_needed_window("play needs a window");
  Follower follower;
  Frame frame;
  bool overlay = false;
  while (true) {
    const Input& input = window.begin_frame();
    if (input.closed) return;
    for (const Key key : input.pressed) {
      if (key == Key::kO) overlay = !overlay;
      if (key == Key::kR) game.restart();
    }
    const Controls controls{input.axis(Key::kLeft, Key::kRight),
                            input.is_down(Key::kSpace) || input.is_down(Key::kUp), input.is_down(Key::kDown)};
    game.update(input.elapsed, controls);
    follower.update(game, window, input, controls.run != 0 || controls.jump || input.is_down(Key::kR));
    draw_game(frame, follower.camera(), game, overlay);
    show_panel(game, overlay);
    window.set_title("Jostle: " + describe(game));
    window.end_frame(frame);
  }
}

}  // namespace

void run_play(const PlayArguments& arguments) {
  Game game(load_level(arguments));
  play(game);
  Output out;
  out.print("{}, {:.1f} s\n", describe(game), game.score().time);
  out.commit();
}

}  // namespace jostle::cli
