#include "output/lettering.hpp"

#include <imgui.h>

#include <cmath>

namespace jostle::cli {
namespace {

// The font is made of pixels, so it stays sharp only at a whole multiple of its size.
constexpr double kLetterZoom = 2;
constexpr double kLetterHeight = 13;

const ImFontGlyph& glyph_of(const ImFontAtlas& atlas, char letter) {
  ImFont* const font = atlas.Fonts[0];
#if IMGUI_VERSION_NUM >= 19200
  return *font->GetFontBaked(kLetterHeight)->FindGlyph(static_cast<ImWchar>(letter));
#else
  return *font->FindGlyph(static_cast<ImWchar>(letter));
#endif
}

}  // namespace

Lettering::Lettering() : atlas_(std::make_unique<ImFontAtlas>()) {
  atlas_->AddFontDefault();
  atlas_->GetTexDataAsAlpha8(&coverage_, &width_, &height_);
}

Lettering::~Lettering() = default;

double Lettering::advance(char letter) const {
  return kLetterZoom * static_cast<double>(glyph_of(*atlas_, letter).AdvanceX);
}

void Lettering::draw(Canvas& canvas, std::string_view text, Vec2 place, Vec2 anchor, Color color) const {
  double width = 0;
  for (const char letter : text) width += advance(letter);
  Vec2 corner{std::round(place.x - anchor.x * width),
              std::round(place.y - anchor.y * kLetterZoom * kLetterHeight)};
  for (const char letter : text) {
    draw_letter(canvas, letter, corner, color);
    corner.x += advance(letter);
  }
}

void Lettering::draw_letter(Canvas& canvas, char letter, Vec2 corner, Color color) const {
  constexpr unsigned char kHalfCovered = 128;
  const ImFontGlyph& glyph = glyph_of(*atlas_, letter);
  const auto texel = [](float share, int size) { return std::lround(share * static_cast<float>(size)); };
  const long left = texel(glyph.U0, width_);
  const long top = texel(glyph.V0, height_);
  corner += Vec2{static_cast<double>(glyph.X0), static_cast<double>(glyph.Y0)} * kLetterZoom;
  for (long y = top; y < texel(glyph.V1, height_); ++y) {
    for (long x = left; x < texel(glyph.U1, width_); ++x) {
      if (coverage_[y * width_ + x] < kHalfCovered) continue;
      const Vec2 dot =
          corner + Vec2{static_cast<double>(x - left), static_cast<double>(y - top)} * kLetterZoom;
      canvas.fill_box({dot, dot + Vec2{kLetterZoom, kLetterZoom}}, color);
    }
  }
}

}  // namespace jostle::cli
