#pragma once

#include <jostle/formats/table_reader.hpp>
#include <jostle/formats/times.hpp>

#include "contacts/command.hpp"
#include "contacts/roster.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace jostle::cli {

/// One row: where a thing was at a time.
struct Sighting {
  double time = 0;
  std::array<double, 4> measures{};  ///< As in `Measures`.
  std::size_t line = 0;
  std::uint32_t thing = 0;
};

/// Reads a table of tracks, a piece at a time.
class TrackReader {
 public:
  explicit TrackReader(const ContactsArguments& arguments);

  /// Adds the rows of the next piece. False if there is none. Throws `Error` for any fault in them.
  bool read_more(std::vector<Sighting>& sightings);
  /// How a time that was read is to be written. It forgets the earlier ones, so ask in order of time.
  [[nodiscard]] std::string take_time_text(double time);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  /// The name of the `--by` column, which is empty if it has none.
  [[nodiscard]] const std::string& group_heading() const { return group_heading_; }
  [[nodiscard]] formats::TimeKind time_kind() const {
    return times_.kind().value_or(formats::TimeKind::kNumber);
  }
  [[nodiscard]] bool has_timestamps() const { return time_kind() != formats::TimeKind::kNumber; }
  /// The table has at least so many bytes. For a plain file that is known before it is read.
  [[nodiscard]] std::uint64_t known_size() const { return std::max(file_size_, reader_.bytes_read()); }
  /// Prints the warnings, and how many rows were skipped.
  void tell_remarks() const;

 private:
  void choose_columns(const formats::Table& table);
  [[nodiscard]] bool keeps_text_of(double time) const;
  [[nodiscard]] std::vector<double> read_times(const formats::Table& table);

  const ContactsArguments& arguments_;
  std::string name_;
  formats::TableReader reader_;
  formats::TimeReader times_;
  Roster roster_;
  std::vector<std::size_t> measure_columns_;
  std::size_t id_column_ = 0;
  std::size_t time_column_ = 0;
  std::optional<std::size_t> group_column_;
  std::string group_heading_;
  std::map<double, std::string> time_texts_;
  std::vector<std::string> warnings_;
  std::uint64_t file_size_ = 0;
  std::uint64_t rows_ = 0;
  std::uint64_t skipped_rows_ = 0;
};

}  // namespace jostle::cli
