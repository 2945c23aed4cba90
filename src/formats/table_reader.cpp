#include <jostle/formats/table_reader.hpp>

#include "core/check.hpp"
#include "formats/byte_source.hpp"
#include "formats/encoding.hpp"
#include "formats/file_bytes.hpp"
#include "formats/records.hpp"
#include "formats/sample.hpp"
#include "formats/text_lines.hpp"

#include <algorithm>
#include <utility>

namespace jostle::formats {
namespace {

// The size of the whole lines at the start. A '\r' near the end may be the first half of a line end.
std::size_t size_of_whole_lines(std::string_view bytes) {
  if (const std::size_t feed = bytes.rfind('\n'); feed != std::string_view::npos) return feed + 1;
  return bytes.substr(0, bytes.find_last_not_of('\r') + 1).rfind('\r') + 1;
}

// The size of the fewest whole rows that make `least` bytes. Only quotes can carry a row past a line end.
std::size_t size_of_rows(std::string_view text, std::size_t least, char delimiter) {
  const std::string_view lines = text.substr(0, std::min(text.find('\n', least), text.size() - 1) + 1);
  if (lines.find('"') == std::string_view::npos) return lines.size();
  detail::RecordReader reader(text, delimiter);
  detail::TableRecord record;
  while (text.size() - reader.rest().size() < least && reader.next(record)) {
  }
  return text.size() - reader.rest().size();
}

}  // namespace

struct TableReader::State {
  template <class... Source>
  State(TableOptions given, std::size_t size, Source&&... from)
      : source(std::forward<Source>(from)...), options(std::move(given)), piece_bytes(size) {
    detail::check_range("piece_bytes", static_cast<double>(size), 1, limits::kMaxStreamedRowBytes);
  }

  void read_more() {
    const std::size_t before = bytes.size();
    has_more_bytes = source.append(bytes, piece_bytes);
    bytes_read += bytes.size() - before;
  }

  void decode(std::size_t size) {
    text += detail::decode_lines(source.name(), bytes.substr(0, size));
    bytes.erase(0, size);
  }

  // Two pieces' worth shows where a quoted cell that starts in the first one ends.
  void fill() {
    while (has_more_bytes && text.size() < 2 * piece_bytes) {
      read_more();
      const std::size_t size = size_of_whole_lines(bytes);
      if (size > 0) decode(size);
      if (bytes.size() > piece_bytes) reject_long_row();
    }
    if (!has_more_bytes) decode(bytes.size());
  }

  [[noreturn]] void reject_long_row() {
    decode(bytes.size());  // If it is no text at all, that is the better thing to say.
    const auto lines = static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
    detail::reject_line({source.name()}, lines_before + lines + 1,
                        "the row is longer than the limit of " + std::to_string(piece_bytes) + " bytes");
  }

  [[nodiscard]] TextFile take_rows(char delimiter) {
    const bool is_last = !has_more_bytes && text.size() <= 2 * piece_bytes;
    TextFile piece{source.name(),
                   text.substr(0, is_last ? text.size() : size_of_rows(text, piece_bytes, delimiter))};
    text.erase(0, piece.text.size());
    lines_before += static_cast<std::size_t>(std::count(piece.text.begin(), piece.text.end(), '\n'));
    return piece;
  }

  [[nodiscard]] TextFile take_all() {
    while (has_more_bytes) {
      read_more();
      detail::check_file_size(source.name(), bytes.size(), limits::kMaxFileBytes);
    }
    return decode_text(source.name(), std::exchange(bytes, {}));
  }

  detail::ByteSource source;
  TableOptions options;
  std::size_t piece_bytes;
  bool has_more_bytes = true;
  bool is_over = false;
  std::uint64_t bytes_read = 0;
  std::string bytes;  // Read, and not yet decoded.
  std::string text;   // Decoded, and not yet in a piece.
  std::size_t lines_before = 0;
  std::optional<Table> layout;  // The first piece, without its rows.
  detail::Sample sample;        // Without its records, which would point into text that is gone.
};

TableReader::TableReader(const std::filesystem::path& path, TableOptions options, std::size_t piece_bytes)
    : state_(std::make_unique<State>(std::move(options), piece_bytes, path)) {}

TableReader::TableReader(std::string name, std::FILE* stream, TableOptions options, std::size_t piece_bytes)
    : state_(std::make_unique<State>(std::move(options), piece_bytes, std::move(name), stream)) {}

TableReader::TableReader(TableReader&& other) noexcept = default;
TableReader& TableReader::operator=(TableReader&& other) noexcept = default;
TableReader::~TableReader() = default;

std::uint64_t TableReader::bytes_read() const { return state_->bytes_read; }

std::optional<Table> TableReader::next() {
  if (std::exchange(state_->is_over, true)) return std::nullopt;
  Table piece = state_->layout ? later_piece() : first_piece();
  state_->is_over = !state_->has_more_bytes && state_->text.empty();
  return piece;
}

Table TableReader::first_piece() {
  State& state = *state_;
  state.read_more();
  const bool is_utf16 = detail::is_utf16(state.bytes);
  if (!is_utf16) detail::drop_byte_order_marks(state.bytes);
  if (is_utf16 || state.bytes.starts_with("```")) {
    static_cast<void>(decode_text(state.source.name(), state.bytes));  // It refuses what is no text at once.
    return {state.take_all(), state.options};
  }
  state.fill();
  state.sample = detail::take_sample(state.text, state.options.delimiter, state.options.expected_names);
  state.sample.records.clear();
  state.options.delimiter = state.sample.delimiter;
  Table piece(state.take_rows(state.sample.delimiter), state.options);
  state.layout = piece.without_rows();
  return piece;
}

Table TableReader::later_piece() {
  State& state = *state_;
  state.fill();
  Table piece = *state.layout;
  piece.lines_before_ = state.lines_before;
  piece.file_ = state.take_rows(piece.delimiter_);
  piece.add_rows(state.sample, 0);
  return piece;
}

}  // namespace jostle::formats
