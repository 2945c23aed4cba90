#include "viewer/window.hpp"

#include "viewer/input_reader.hpp"
#include "viewer/panels.hpp"
#include "viewer/sdl.hpp"

#include <chrono>
#include <cstdlib>
#include <string_view>
#include <thread>
#include <utility>

namespace jostle::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// Left to itself, SDL would go on to take over the console, or to draw a window that nobody can see.
void choose_drivers() {
#if defined(__unix__)
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  if (is_set("SDL_VIDEODRIVER")) return;
  const bool x11 = is_set("DISPLAY");
  const bool wayland = is_set("WAYLAND_DISPLAY");
  if (!x11 && !wayland) throw NoDisplay("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)");
  const char* only_one = x11 ? "x11" : "wayland";
  SDL_SetHint(SDL_HINT_VIDEODRIVER, x11 && wayland ? "x11,wayland" : only_one);
#endif
}

[[noreturn]] void fail_to_open() {
  throw NoDisplay(std::string("there is no display to use (") + SDL_GetError() + ')');
}

template <class Resource>
SdlPointer<Resource> opened(Resource* resource) {
  if (resource == nullptr) fail_to_open();
  return SdlPointer<Resource>(resource);
}

SdlPointer<SDL_Window> open_window(const std::string& title) {
  SDL_Rect room{0, 0, 1280, 800};
  SDL_GetDisplayUsableBounds(0, &room);
  return opened(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 std::min(room.w, 1280), std::min(room.h, 800), SDL_WINDOW_RESIZABLE));
}

// Without a graphics card, Mesa offers OpenGL all the same, at a third of the speed of plain copying.
bool is_emulated(SDL_Renderer* renderer) {
  constexpr unsigned kGlRenderer = 0x1f01;
  SDL_RendererInfo info{};
  SDL_GetRendererInfo(renderer, &info);
  if (!std::string_view(info.name).starts_with("opengl")) return false;
  const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
  const char* name = get_string != nullptr ? get_string(kGlRenderer) : nullptr;
  return name != nullptr &&
         (std::string_view(name).starts_with("llvmpipe") || std::string_view(name).starts_with("softpipe"));
}

SdlPointer<SDL_Renderer> open_renderer(SDL_Window* window, bool vsync) {
  SdlPointer<SDL_Renderer> renderer =
      opened(SDL_CreateRenderer(window, -1, vsync ? SDL_RENDERER_PRESENTVSYNC : 0));
  const bool is_x11 =
      std::string_view(SDL_GetCurrentVideoDriver()) == "x11";  // Wayland has no plain copying.
  if (!is_x11 || !is_emulated(renderer.get())) return renderer;
  renderer.reset();
  SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  return opened(SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE));
}

// Not every driver honours vsync, so frames are paced as well, a little faster so as not to miss it.
Seconds frame_period(SDL_Window* window, bool vsync) {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode);
  return Seconds((vsync ? 0.8 : 1.0) / (mode.refresh_rate > 0 ? mode.refresh_rate : 60));
}

}  // namespace

// SDL's video, for as long as this lives.
struct Video {
  Video() {
    choose_drivers();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail_to_open();
    const std::string driver = SDL_GetCurrentVideoDriver();
    if (driver != "dummy" && driver != "offscreen") return;
    SDL_Quit();
    throw NoDisplay("there is no display (SDL's video driver is " + driver + ')');
  }
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() { SDL_Quit(); }
};

struct Window::State {
  State(const std::string& title, bool vsync)
      : window(open_window(title)),
        renderer(open_renderer(window.get(), vsync)),
        panels(renderer.get()),
        period(frame_period(window.get(), vsync)) {}

  void upload(const Frame& frame);

  Video video;
  SdlPointer<SDL_Window> window;
  SdlPointer<SDL_Renderer> renderer;
  SdlPointer<SDL_Texture> texture;
  SDL_Point texture_size{};
  Panels panels;
  InputReader reader;
  Seconds period;
  Clock::time_point last_frame = Clock::now();
};

void Window::State::upload(const Frame& frame) {
  if (texture_size.x != frame.width() || texture_size.y != frame.height()) {
    texture.reset(SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                    frame.width(), frame.height()));
    texture_size = {frame.width(), frame.height()};
  }
  if (!texture || SDL_UpdateTexture(texture.get(), nullptr, frame.pixels().data(), 4 * frame.width()) != 0) {
    throw Error(std::string("the window cannot be drawn: ") + SDL_GetError());
  }
}

Window::Window(const std::string& title, bool vsync) : state_(std::make_unique<State>(title, vsync)) {}
Window::~Window() = default;

Vec2 Window::size() const {
  SDL_Point size{};
  SDL_GetWindowSize(state_->window.get(), &size.x, &size.y);
  return {std::max<double>(size.x, 1), std::max<double>(size.y, 1)};
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(state_->window.get()))
    SDL_SetWindowTitle(state_->window.get(), title.c_str());
}

const Input& Window::begin_frame() {
  std::this_thread::sleep_until(state_->last_frame + state_->period);
  const Clock::time_point now = Clock::now();
  const Seconds elapsed = now - std::exchange(state_->last_frame, now);
  return state_->reader.read(size(), elapsed.count());
}

void Window::end_frame(const Frame& frame) {
  state_->upload(frame);
  SDL_RenderCopy(state_->renderer.get(), state_->texture.get(), nullptr, nullptr);
  state_->panels.draw();
  SDL_RenderPresent(state_->renderer.get());
}

Window open_needed_window(const std::string& need) {
  try {
    return {"Jostle", true};
  } catch (const NoDisplay& error) {
    throw Error(need + ", but " + error.what());
  }
}

void steer_camera(Camera& camera, const Window& window, const Input& input) {
  camera.set_screen(window.size());
  camera.pan(input.drag);
  if (input.zoom != 1) camera.zoom(input.zoom, input.pointer);
}

}  // namespace jostle::cli
