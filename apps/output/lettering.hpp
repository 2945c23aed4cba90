#pragma once

#include "output/canvas.hpp"

#include <memory>
#include <string_view>

struct ImFontAtlas;

namespace jostle::cli {

/// Writes ASCII on a canvas whose unit is a pixel, in the font that Dear ImGui carries. It needs no window.
class Lettering {
 public:
  Lettering();
  Lettering(const Lettering&) = delete;
  Lettering& operator=(const Lettering&) = delete;
  ~Lettering();

  /// `anchor` is the point of the text that lies at `place`, from (0, 0) at its top left to (1, 1).
  void draw(Canvas& canvas, std::string_view text, Vec2 place, Vec2 anchor, Color color) const;

 private:
  void draw_letter(Canvas& canvas, char letter, Vec2 corner, Color color) const;
  [[nodiscard]] double advance(char letter) const;

  std::unique_ptr<ImFontAtlas> atlas_;
  unsigned char* coverage_ = nullptr;  // The atlas owns it.
  int width_ = 0;
  int height_ = 0;
};

}  // namespace jostle::cli
