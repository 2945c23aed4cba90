#include "viewer/sdl_loader.hpp"

#ifdef JOSTLE_SDL_FOLDER

#include "viewer/window.hpp"

#include <dlfcn.h>

#include <string>

namespace jostle::cli {
namespace {

[[noreturn]] void fail_to_load(const std::string& cause) {
  throw NoDisplay("SDL 2.0.22 or later is not installed (libsdl2-2.0-0 on Debian and Ubuntu; " + cause + ')');
}

void* find_symbol(void* library, const char* name) {
  void* symbol = dlsym(library, name);
  if (symbol == nullptr) fail_to_load(std::string("the one here lacks ") + name);
  return symbol;
}

// Takes the system's SDL, or else the one that the program was built with.
void* load_sdl() {
  const std::string name = "libSDL2-2.0.so.0";
  void* library = dlopen(name.c_str(), RTLD_LAZY);
  if (library == nullptr) {
    const std::string cause = dlerror();
    library = dlopen((JOSTLE_SDL_FOLDER "/" + name).c_str(), RTLD_LAZY);
    if (library == nullptr) fail_to_load(cause);
  }
  SDL_version version{};
  reinterpret_cast<decltype(&SDL_GetVersion)>(find_symbol(library, "SDL_GetVersion"))(&version);
  if (version.minor == 0 && version.patch < 22) fail_to_load("this is 2.0." + std::to_string(version.patch));
  return library;
}

}  // namespace

void* find_sdl_function(const char* name) {
  static void* const library = load_sdl();
  return find_symbol(library, name);
}

}  // namespace jostle::cli

#endif
