#include "viewer/input_reader.hpp"

#include "viewer/panels.hpp"

#include <cmath>
#include <utility>

namespace jostle::cli {
namespace {

constexpr std::pair<SDL_Keycode, Key> kKeys[] = {
    {SDLK_LEFT, Key::kLeft},     {SDLK_a, Key::kLeft},      {SDLK_RIGHT, Key::kRight},
    {SDLK_d, Key::kRight},       {SDLK_UP, Key::kUp},       {SDLK_w, Key::kUp},
    {SDLK_DOWN, Key::kDown},     {SDLK_s, Key::kDown},      {SDLK_SPACE, Key::kSpace},
    {SDLK_PERIOD, Key::kPeriod}, {SDLK_PLUS, Key::kPlus},   {SDLK_EQUALS, Key::kPlus},
    {SDLK_KP_PLUS, Key::kPlus},  {SDLK_MINUS, Key::kMinus}, {SDLK_KP_MINUS, Key::kMinus},
    {SDLK_b, Key::kB},           {SDLK_f, Key::kF},         {SDLK_HOME, Key::kF},
    {SDLK_g, Key::kG},           {SDLK_n, Key::kN},         {SDLK_o, Key::kO},
    {SDLK_q, Key::kQ},           {SDLK_r, Key::kR},         {SDLK_x, Key::kX}};

constexpr double kZoomPerNotch = 1.25;
constexpr double kClickSlack = 4;  // Pixels that a hand may slip.

Vec2 pixel(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

}  // namespace

const Input& InputReader::read(Vec2 screen, double elapsed) {
  input_ = {.elapsed = elapsed, .held = std::move(input_.held), .pointer = input_.pointer};
  const std::optional<SDL_MouseButtonEvent> button = poll();
  if (button && button->button == SDL_BUTTON_LEFT) left_button_ = button->state == SDL_PRESSED;
  const bool is_on_panel = Panels::begin(screen, elapsed, input_.pointer, left_button_);
  if (is_on_panel) input_.zoom = 1;
  drag();
  if (button) take_button(*button, is_on_panel);
  if (grip_ && grip_->button == SDL_BUTTON_LEFT) input_.grip = input_.pointer;
  return input_;
}

// Stops at a change of a button, so that both halves of a quick click are seen, each where it happened.
std::optional<SDL_MouseButtonEvent> InputReader::poll() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    switch (event.type) {
      case SDL_QUIT:
        input_.closed = true;
        break;
      case SDL_KEYDOWN:
      case SDL_KEYUP:
        take_key(event.key);
        break;
      case SDL_MOUSEMOTION:
        input_.pointer = pixel(event.motion.x, event.motion.y);
        break;
      case SDL_MOUSEWHEEL:
        input_.zoom *= std::pow(kZoomPerNotch, event.wheel.preciseY);
        break;
      case SDL_MOUSEBUTTONDOWN:
      case SDL_MOUSEBUTTONUP:
        input_.pointer = pixel(event.button.x, event.button.y);
        return event.button;
      default:
        break;
    }
  }
  return std::nullopt;
}

void InputReader::take_key(const SDL_KeyboardEvent& event) {
  if (event.keysym.sym == SDLK_ESCAPE && event.state == SDL_PRESSED) input_.closed = true;
  const auto* entry = std::ranges::find(kKeys, event.keysym.sym, &std::pair<SDL_Keycode, Key>::first);
  if (entry == std::end(kKeys) || event.repeat != 0) return;
  if (event.state == SDL_PRESSED) {
    input_.pressed.push_back(entry->second);
    input_.held.push_back(entry->second);
  } else if (const auto held = std::ranges::find(input_.held, entry->second); held != input_.held.end()) {
    input_.held.erase(held);
  }
}

void InputReader::drag() {
  if (!grip_) return;
  if (length(input_.pointer - grip_->place) > kClickSlack) grip_->has_moved = true;
  if (grip_->has_moved) input_.drag = input_.pointer - std::exchange(grip_->place, input_.pointer);
}

void InputReader::take_button(const SDL_MouseButtonEvent& event, bool is_on_panel) {
  if (event.state == SDL_PRESSED) {
    if (!is_on_panel) grip_ = Grip{event.button, input_.pointer};
  } else if (grip_ && grip_->button == event.button) {
    if (!grip_->has_moved && event.button == SDL_BUTTON_LEFT) input_.click = grip_->place;
    if (!grip_->has_moved && event.button == SDL_BUTTON_RIGHT) input_.right_click = grip_->place;
    grip_.reset();
  }
}

}  // namespace jostle::cli
