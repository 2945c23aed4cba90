#include "formats/geojson/json_items.hpp"

#include <jostle/core/error.hpp>
#include <jostle/core/limits.hpp>

#include "formats/strings.hpp"
#include "formats/text_buffer.hpp"

#include <algorithm>
#include <istream>
#include <utility>
#include <vector>

namespace jostle::detail::geojson {
namespace {

using jostle::detail::TextBuffer;

/// Builds a tree from the parser's events. The library's own way to prune one takes quadratic time.
class TreeBuilder {
 public:
  TreeBuilder(const TextFile& file, const TextBuffer& cursor, Json& root, JsonVisitor visit_item)
      : file_(file), cursor_(cursor), root_(root), visit_item_(visit_item) {}

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) { return add(value); }
  bool number_float(double value, const std::string& /*written*/) { return add(value); }
  bool string(const std::string& value) { return add(value); }
  static bool binary(Json::binary_t& /*value*/) { return false; }

  bool key(const std::string& name) {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) {
    if (is_in_list_of_items()) {
      item_offset_ = cursor_.offset() - 1;
      values_before_item_ = values_;
    }
    return open(Json::object());
  }
  bool end_object() {
    open_.pop_back();
    if (!is_in_list_of_items()) return true;
    visit_item_(items_->back(), item_offset_);
    items_->erase(items_->size() - 1);
    values_ = values_before_item_;
    return true;
  }
  bool start_array(std::size_t /*size*/) {
    const bool has_items = open_.empty() || (open_.size() == 1 && root_.is_object() &&
                                             (key_ == "features" || key_ == "geometries"));
    open(Json::array());
    if (has_items) items_ = open_.back();
    return true;
  }
  bool end_array() {
    if (is_in_list_of_items()) items_ = nullptr;
    open_.pop_back();
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
    constexpr std::size_t kLongestCause = 250;
    if (cursor_.has_run_out() && !open_.empty()) reject("the JSON is cut off; save or copy the file again");
    // The library's message starts with a code and a place, and may end with megabytes of the text.
    std::string_view cause = error.what();
    cause = cause.substr(0, std::min(cause.find("; last read"), kLongestCause));
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos)
      cause.remove_prefix(dash + 3);
    reject("the JSON is malformed: " + std::string(cause));
  }

 private:
  [[nodiscard]] bool is_in_list_of_items() const { return !open_.empty() && open_.back() == items_; }

  [[noreturn]] void reject(const std::string& cause) const {
    throw Error(place_at(file_, cursor_.offset() - 1) + cause);
  }

  Json& store(Json value) {
    if (++values_ > limits::kMaxTownFeatureValues) {
      reject("one feature has more values than the limit of " +
             std::to_string(limits::kMaxTownFeatureValues));
    }
    if (open_.empty()) return root_ = std::move(value);
    Json& parent = *open_.back();
    return parent.is_array() ? parent.emplace_back(std::move(value)) : parent[key_] = std::move(value);
  }
  bool add(Json value) {
    store(std::move(value));
    return true;
  }
  bool open(Json empty) {
    if (open_.size() == limits::kMaxTownNesting)
      reject("the nesting is past the limit of " + std::to_string(limits::kMaxTownNesting));
    open_.push_back(&store(std::move(empty)));
    return true;
  }

  const TextFile& file_;
  const TextBuffer& cursor_;
  Json& root_;
  JsonVisitor visit_item_;
  std::vector<Json*> open_;
  Json* items_ = nullptr;
  std::string key_;
  std::size_t item_offset_ = 0;
  std::size_t values_ = 0;
  std::size_t values_before_item_ = 0;
};

}  // namespace

void parse_items(const TextFile& file, JsonVisitor visit_item, JsonVisitor visit_document) {
  // A GeoJSON sequence may have a record separator before each document.
  constexpr std::string_view kBetweenDocuments = " \t\n\x1e";
  const std::string_view text =
      std::string_view(file.text).substr(0, file.text.find_last_not_of(kBetweenDocuments) + 1);
  if (text.empty()) throw Error(file.name + ": is empty");
  TextBuffer cursor(text);
  std::istream stream(&cursor);
  while (!cursor.is_at_end()) {
    const std::size_t start = text.find_first_not_of(kBetweenDocuments, cursor.offset());
    while (cursor.offset() < start) cursor.sbumpc();
    Json document;
    TreeBuilder builder(file, cursor, document, visit_item);
    Json::sax_parse(stream, &builder, Json::input_format_t::json, /*strict=*/false, /*ignore_comments=*/true);
    visit_document(document, start);
  }
}

const Json& member(const Json& value, const std::string& name) {
  static const Json absent;
  const auto found = value.find(name);
  return found == value.end() ? absent : *found;
}

std::string place_at(const TextFile& file, std::size_t offset) {
  const auto lines = std::ranges::count(std::string_view(file.text).substr(0, offset), '\n');
  return place(file, static_cast<std::size_t>(lines) + 1);
}

}  // namespace jostle::detail::geojson
