#pragma once

#include "viewer/sdl_loader.hpp"

#include <memory>

namespace jostle::cli {

struct SdlDeleter {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};

template <class Resource>
using SdlPointer = std::unique_ptr<Resource, SdlDeleter>;

}  // namespace jostle::cli
