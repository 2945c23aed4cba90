#include <jostle/formats/text_file.hpp>

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include "formats/encoding.hpp"
#include "formats/file_bytes.hpp"
#include "formats/text_lines.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

namespace jostle::formats {
namespace {

void check_is_text(const std::string& name, std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw Error(name + ": is not a text file; unpack it, or save it as plain text");
  }
}

// An archive, or a device that never ends, shows at once what it is.
auto text_check(const std::string& name) {
  return [&name](std::string_view start) { check_is_text(name, detail::to_utf8(std::string(start))); };
}

// ASCII with no '\0' or '\r' is what most large files hold. One pass shows that, where decoding would take
// three. It looks at whole blocks, which compiles to vector code.
bool is_decoded_already(std::string_view bytes) {
  constexpr std::size_t kBlock = 4096;
  for (std::size_t at = 0; at < bytes.size(); at += kBlock) {
    std::uint8_t others = 0;
    for (const char c : bytes.substr(at, kBlock))
      others |= static_cast<std::uint8_t>(int{static_cast<signed char>(c) <= 0} | int{c == '\r'});
    if (others != 0) return false;
  }
  return true;
}

void unify_line_ends(std::string& text) {
  std::size_t out = text.find('\r');
  if (out == std::string::npos) return;
  for (std::size_t in = out; in < text.size();) {
    // A program that writes "\r\n" in text mode on Windows leaves "\r\r\n".
    if (text[in + 1] != '\n' && text.compare(in + 1, 2, "\r\n") != 0) text[out++] = '\n';
    const std::size_t next = std::min(text.find('\r', ++in), text.size());
    std::string::traits_type::move(&text[out], &text[in], next - in);
    out += next - in;
    in = next;
  }
  text.resize(out);
}

// Text that is copied from a page of Markdown may bring its fence. The lines keep their numbers.
void remove_fence(std::string& text) {
  if (!text.starts_with("```")) return;
  const std::size_t end = text.find_last_not_of(" \n") + 1;
  if (!std::string_view(text).substr(0, end).ends_with("\n```")) return;
  text.resize(end - 3);
  text.erase(0, text.find('\n'));
}

std::string decode_with(const std::string& name, std::string bytes, std::string (&convert)(std::string)) {
  constexpr char kDosEndOfFile = '\x1a';
  const bool is_plain = is_decoded_already(bytes);
  std::string text = is_plain ? std::move(bytes) : convert(std::move(bytes));
  detail::check_file_size(name, text.size(), limits::kMaxFileBytes);
  if (text.ends_with(kDosEndOfFile)) text.pop_back();
  if (!is_plain) {
    check_is_text(name, text);
    unify_line_ends(text);
  }
  return text;
}

}  // namespace

TextFile decode_text(std::string name, std::string bytes) {
  std::string text = decode_with(name, std::move(bytes), detail::to_utf8);
  remove_fence(text);
  return {std::move(name), std::move(text)};
}

TextFile read_text_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const std::string name = path.string();
  return decode_text(name,
                     detail::read_bytes(path, std::min(max_bytes, limits::kMaxFileBytes), text_check(name)));
}

TextFile read_standard_input() {
  const std::string name = "standard input";
  return decode_text(name, detail::read_bytes(name, stdin, limits::kMaxFileBytes, text_check(name)));
}

}  // namespace jostle::formats

namespace jostle::detail {

std::string decode_lines(const std::string& name, std::string bytes) {
  return formats::decode_with(name, std::move(bytes), narrow_to_utf8);
}

}  // namespace jostle::detail
