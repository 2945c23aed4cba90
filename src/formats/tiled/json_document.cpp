#include "core/check.hpp"
#include "formats/strings.hpp"
#include "formats/text_buffer.hpp"
#include "formats/tiled/document.hpp"
#include "formats/tiled/fault.hpp"

#include <nlohmann/json.hpp>

#include <istream>
#include <utility>

namespace jostle::detail::tiled {
namespace {

using jostle::detail::TextBuffer;

/// Takes the parser's events. The library's own tree would cost four times as much for each tile.
class Builder {
 public:
  Builder(std::string_view text, const TextBuffer& buffer, Allowance& values)
      : buffer_(buffer), lines_(text), values_(values) {}

  Node take_root() { return std::move(top_.children.front()); }

  bool null() { return !in_data() || add(Node::Kind::kText, "null"); }
  bool boolean(bool value) { return add(Node::Kind::kFlag, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(Node::Kind::kNumber, std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) {
    if (!in_data() || value > kMaxId) return add(Node::Kind::kNumber, std::to_string(value));
    open_.back()->ids.push_back(static_cast<std::uint32_t>(value));
    return true;
  }
  bool number_float(double value, const std::string& /*written*/) {
    const bool is_id = in_data() && value >= 0 && value <= kMaxId && std::floor(value) == value;
    return is_id ? number_unsigned(static_cast<std::uint64_t>(value))
                 : add(Node::Kind::kNumber, to_text(value));
  }
  bool string(std::string& value) { return add(Node::Kind::kText, std::move(value)); }
  static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }

  bool key(std::string& name) {
    key_ = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Node::Kind::kRecord); }
  bool start_array(std::size_t /*size*/) { return open(Node::Kind::kList); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
    // The library's message starts with a code and a place, and may end with megabytes of the text.
    std::string_view cause = error.what();
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 250));
    const std::size_t dash = cause.find(" - ");
    if (dash != std::string_view::npos) cause.remove_prefix(dash + 3);
    const bool is_cut = open_.size() > 1 && buffer_.has_run_out();
    if (!is_cut) throw Fault(line(), open_layers() + "the JSON is malformed: " + std::string(cause));
    const std::string place =
        in_data() ? " after " + std::to_string(open_.back()->ids.size()) + " tile ids" : "";
    throw Fault(line(), open_layers() + "the JSON is cut off" + place + "; save or copy the file again");
  }

 private:
  [[nodiscard]] bool in_data() const {
    return open_.back()->kind == Node::Kind::kList && open_.back()->name == "data";
  }
  /// Where the parser is, for a message. Tiled writes a layer's name after its data, so it may be unknown.
  [[nodiscard]] std::string open_layers() const {
    std::string label;
    for (std::size_t i = 1; i < open_.size(); ++i) {
      const Node& list = *open_[i - 1];
      if (list.kind != Node::Kind::kList || list.name != "layers") continue;
      const Node* name = open_[i]->value("name");
      label +=
          "layer " +
          (name != nullptr ? in_quotes(name->content) : "number " + std::to_string(list.children.size())) +
          ": ";
    }
    return label;
  }
  // To find the end of a number, the parser has read one character more.
  std::uint32_t line() { return lines_.line_at(buffer_.position() - 1); }

  bool add(Node::Kind kind, std::string content) {
    values_.spend(1);
    Node& parent = *open_.back();
    std::string name = parent.kind == Node::Kind::kRecord ? std::move(key_) : std::string();
    parent.children.push_back({kind, line(), std::move(name), std::move(content)});
    return true;
  }
  bool open(Node::Kind kind) {
    check_nesting(open_.size(), line());
    add(kind, {});
    open_.push_back(&open_.back()->children.back());
    return true;
  }
  bool close() {
    open_.back()->children.shrink_to_fit();
    open_.pop_back();
    return true;
  }

  const TextBuffer& buffer_;
  LineCounter lines_;
  Allowance& values_;
  Node top_;
  std::vector<Node*> open_{&top_};
  std::string key_;
};

}  // namespace

Node parse_json(std::string_view text, Allowance& values) {
  // An editor ends even a file that is cut off with a line end, which would hide the cause.
  TextBuffer buffer(text.substr(0, text.find_last_not_of(kWhiteSpace) + 1));
  std::istream stream(&buffer);
  Builder builder(text, buffer, values);
  nlohmann::json::sax_parse(stream, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return builder.take_root();
}

}  // namespace jostle::detail::tiled
