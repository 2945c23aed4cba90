#include "report/html.hpp"

#include "output/output.hpp"

#include <algorithm>
#include <cstdint>

namespace jostle::cli::html {
namespace {

constexpr std::string_view kStyle = R"(
body { max-width: 900px; margin: 2rem auto; padding: 0 1rem; color: #222; background: #fff;
       font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h2 { margin-top: 2.5rem; font-size: 1.2rem; }
img, svg { display: block; max-width: 100%; height: auto; }
img { border: 1px solid #ccc; box-sizing: border-box; }
pre { padding: 1rem; background: #f6f5f1; font-size: 13px; }
pre, .table { overflow-x: auto; overflow-wrap: normal; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3rem 0.8rem; border-bottom: 1px solid #ddd; text-align: right; }
td { white-space: nowrap; }
.dot { display: inline-block; width: 0.7em; height: 0.7em; margin: 0 0.3em 0 1em; border-radius: 50%; }
.ramp { height: 12px; margin-top: 0.5rem; }
.ends { display: flex; justify-content: space-between; }
)";

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - start);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < 3; ++i)
      group = group << 8U | (i < count ? static_cast<std::uint8_t>(bytes[start + i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? kDigits[group >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
      safe += fmt::format("&#{};", static_cast<int>(c));
    } else {
      safe += static_cast<unsigned char>(c) < ' ' && c != '\n' ? ' ' : c;
    }
  }
  return safe;
}

std::string color(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::string page_start(std::string_view title) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
)",
                     escaped(title), kStyle);
}

std::string element(std::string_view name, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", name, escaped(text));
}

void write_image(Output& out, std::string_view type, std::string_view bytes, std::string_view description) {
  constexpr std::size_t kPiece = std::size_t{3} * 4096;  // A multiple of 3 needs no padding.
  out.print(R"(<img alt="{}" src="data:{};base64,)", escaped(description), type);
  for (std::size_t start = 0; start < bytes.size(); start += kPiece)
    out.write(base64(bytes.substr(start, kPiece)));
  out.write("\">\n");
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
  std::string markup = "<div class=\"table\"><table>\n";
  for (const std::vector<std::string>& row : rows) {
    markup += "<tr>";
    for (const std::string& cell : row) markup += element(&row == &rows.front() ? "th" : "td", cell);
    markup += "</tr>\n";
  }
  return markup + "</table></div>\n";
}

}  // namespace jostle::cli::html
