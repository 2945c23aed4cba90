#pragma once

// SDL would bring in every vector intrinsic, which is slow to compile.
#define SDL_DISABLE_IMMINTRIN_H
#define SDL_MAIN_HANDLED
#include <SDL.h>

// On Linux, SDL needs some fifty libraries for displays and sound. So it is loaded by its first call, and
// a run without a window needs none of them.
#ifdef JOSTLE_SDL_FOLDER

namespace jostle::cli {

/// Throws `NoDisplay` if SDL is absent or too old.
[[nodiscard]] void* find_sdl_function(const char* name);

template <class Function>
struct SdlFunction {
  const char* name;
  // NOLINTNEXTLINE(*-explicit-constructor): this makes it callable with the function's own parameters.
  operator Function*() const { return reinterpret_cast<Function*>(find_sdl_function(name)); }
};

// In this namespace, each hides SDL's function of the same name. A call of one not listed fails to link.
// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
#define JOSTLE_LOAD(name) \
  inline constexpr SdlFunction<decltype(::name)> name { #name }
JOSTLE_LOAD(SDL_CreateRenderer);
JOSTLE_LOAD(SDL_CreateTexture);
JOSTLE_LOAD(SDL_CreateWindow);
JOSTLE_LOAD(SDL_DestroyRenderer);
JOSTLE_LOAD(SDL_DestroyTexture);
JOSTLE_LOAD(SDL_DestroyWindow);
JOSTLE_LOAD(SDL_GL_GetProcAddress);
JOSTLE_LOAD(SDL_GetCurrentDisplayMode);
JOSTLE_LOAD(SDL_GetCurrentVideoDriver);
JOSTLE_LOAD(SDL_GetDisplayUsableBounds);
JOSTLE_LOAD(SDL_GetError);
JOSTLE_LOAD(SDL_GetRendererInfo);
JOSTLE_LOAD(SDL_GetWindowDisplayIndex);
JOSTLE_LOAD(SDL_GetWindowSize);
JOSTLE_LOAD(SDL_GetWindowTitle);
JOSTLE_LOAD(SDL_Init);
JOSTLE_LOAD(SDL_PollEvent);
JOSTLE_LOAD(SDL_Quit);
JOSTLE_LOAD(SDL_RenderCopy);
JOSTLE_LOAD(SDL_RenderGeometryRaw);
JOSTLE_LOAD(SDL_RenderPresent);
JOSTLE_LOAD(SDL_RenderSetClipRect);
JOSTLE_LOAD(SDL_SetHint);
JOSTLE_LOAD(SDL_SetMainReady);
JOSTLE_LOAD(SDL_SetTextureBlendMode);
JOSTLE_LOAD(SDL_SetWindowTitle);
JOSTLE_LOAD(SDL_UpdateTexture);
#undef JOSTLE_LOAD
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

}  // namespace jostle::cli

#endif
