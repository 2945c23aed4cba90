#include "formats/timestamp.hpp"

#include "formats/strings.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <string>

namespace jostle::detail {
namespace {

using formats::DateOrder;
using formats::TimeKind;

constexpr std::int64_t kSecond = 1'000'000;  // Times are counted in microseconds, which add up exactly.
constexpr std::int64_t kMinute = 60 * kSecond;
constexpr std::int64_t kHour = 60 * kMinute;
constexpr std::int64_t kDay = 24 * kHour;

constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                   "may",       "june",     "july",     "august",
                                                   "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> kWeekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                    "friday", "saturday", "sunday"};

/// Takes the parts of a timestamp off the front of its text, which is in lower case.
struct StampScanner {
  std::string_view rest;

  bool take(std::string_view word) {
    if (!rest.starts_with(word)) return false;
    rest.remove_prefix(word.size());
    return true;
  }

  void skip(std::string_view characters) {
    rest.remove_prefix(std::min(rest.find_first_not_of(characters), rest.size()));
  }

  [[nodiscard]] std::size_t digits_ahead() const {
    return static_cast<std::size_t>(std::find_if_not(rest.begin(), rest.end(), is_digit) - rest.begin());
  }

  /// -1 if there are fewer than `least` digits.
  int number(std::size_t least, std::size_t most) {
    const std::size_t count = std::min(digits_ahead(), most);
    if (count < least) return -1;
    int value = 0;
    for (const char digit : rest.substr(0, count)) value = 10 * value + (digit - '0');
    rest.remove_prefix(count);
    return value;
  }

  /// The number from 1 of the name that comes next, in full or cut to three letters or more; -1 if none.
  int name(std::span<const std::string_view> names) {
    const std::string_view word = rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    const auto found = std::find_if(names.begin(), names.end(),
                                    [&](auto one) { return word.size() >= 3 && one.starts_with(word); });
    if (found == names.end()) return -1;
    rest.remove_prefix(word.size());
    return static_cast<int>(found - names.begin()) + 1;
  }
};

struct WrittenDate {
  int year = -1;
  int month = -1;
  int day = -1;
};

constexpr std::string_view kBetweenDateParts = "-/., ";

int take_last_year(StampScanner& text) {
  constexpr int kFirstYearOf1900s = 69;  // As in POSIX.
  text.skip(kBetweenDateParts);
  if (text.digits_ahead() != 2) return text.number(4, 4);
  const int year = text.number(2, 2);
  return year + (year < kFirstYearOf1900s ? 2000 : 1900);
}

int take_day(StampScanner& text) {
  text.skip(kBetweenDateParts);
  const int day = text.number(1, 2);
  static_cast<void>(text.take("st") || text.take("nd") || text.take("rd") || text.take("th"));
  return day;
}

WrittenDate take_year_first(StampScanner& text) {
  WrittenDate date{.year = text.number(4, 4)};
  text.skip(kBetweenDateParts);
  date.month = text.digits_ahead() > 0 ? text.number(1, 2) : text.name(kMonths);
  date.day = take_day(text);
  return date;
}

WrittenDate take_date(StampScanner& text, DateOrder order) {
  if (text.name(kWeekdays) > 0) text.skip(kBetweenDateParts);
  if (text.digits_ahead() >= 4) return take_year_first(text);
  WrittenDate date{.month = text.name(kMonths)};
  date.day = take_day(text);
  if (date.month < 0) {
    const bool is_dotted = text.rest.starts_with('.');
    text.skip(kBetweenDateParts);
    const bool is_named = text.digits_ahead() == 0;
    date.month = is_named ? text.name(kMonths) : text.number(1, 2);
    if (!is_named && !is_dotted && order == DateOrder::kMonthFirst) std::swap(date.day, date.month);
  }
  date.year = take_last_year(text);
  return date;
}

std::optional<std::int64_t> midnight_of(WrittenDate written) {
  if (written.year < 0 || written.month < 0 || written.day < 0) return std::nullopt;
  const std::chrono::year_month_day date{std::chrono::year(written.year),
                                         std::chrono::month(static_cast<unsigned>(written.month)),
                                         std::chrono::day(static_cast<unsigned>(written.day))};
  if (!date.ok()) return std::nullopt;
  return std::chrono::sys_days(date).time_since_epoch().count() * kDay;
}

std::int64_t take_fraction(StampScanner& text) {
  std::int64_t fraction = 0;
  if (!text.take(".") && !text.take(",")) return fraction;
  for (std::int64_t worth = kSecond / 10; text.digits_ahead() > 0; worth /= 10)
    fraction += worth * text.number(1, 1);
  return fraction;
}

std::optional<std::int64_t> take_clock(StampScanner& text) {
  const bool is_compact = text.digits_ahead() == 6;  // As in 20240301T120000.
  int hour = text.number(1, 2);
  const int minute = is_compact || text.take(":") ? text.number(2, 2) : -1;
  const bool has_seconds = is_compact || text.take(":");
  const int second = has_seconds ? text.number(2, 2) : 0;
  const std::int64_t fraction = has_seconds ? take_fraction(text) : 0;
  text.skip(" ");
  text.take("\xe2\x80\xaf");  // Recent systems put a narrow no-break space before AM and PM.
  const bool is_afternoon = text.take("pm") || text.take("p.m.");
  if (is_afternoon || text.take("am") || text.take("a.m.")) {
    if (hour < 1 || hour > 12) return std::nullopt;
    hour = hour % 12 + (is_afternoon ? 12 : 0);
  }
  if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59) return std::nullopt;
  return hour * kHour + minute * kMinute + second * kSecond + fraction;
}

// How far the clock is ahead of UTC.
std::optional<std::int64_t> take_zone(StampScanner& text) {
  const bool is_named = text.take("z") || text.take("utc") || text.take("gmt");
  if (is_named && text.rest.empty()) return 0;
  const bool is_behind = text.take("-");
  if (!is_behind && !text.take("+")) return std::nullopt;
  const int hours = text.number(1, 2);
  const int minutes = text.take(":") || !text.rest.empty() ? text.number(2, 2) : 0;
  if (hours < 0 || hours > 23 || minutes < 0 || minutes > 59) return std::nullopt;
  return (is_behind ? -1 : 1) * (hours * kHour + minutes * kMinute);
}

std::optional<Timestamp> whole_stamp(const StampScanner& text, TimeKind kind,
                                     std::optional<std::int64_t> time) {
  if (!time || !text.rest.empty()) return std::nullopt;
  return Timestamp{kind, static_cast<double>(*time) / kSecond};
}

}  // namespace

std::optional<Timestamp> parse_timestamp(std::string_view written, DateOrder order) {
  const std::string lower = lower_case(narrowed(written));
  StampScanner text{lower};
  if (text.rest.substr(text.digits_ahead()).starts_with(':')) {
    const auto clock = take_clock(text);
    return whole_stamp(text, TimeKind::kTimeOfDay, clock);
  }
  const auto midnight = midnight_of(take_date(text, order));
  if (!midnight || text.rest.empty()) return whole_stamp(text, TimeKind::kLocalDate, midnight);
  text.skip("t, _");
  const auto clock = take_clock(text);
  if (!clock) return std::nullopt;
  text.skip(" ");
  if (text.rest.empty()) return whole_stamp(text, TimeKind::kLocalDate, *midnight + *clock);
  const auto ahead = take_zone(text);
  if (!ahead) return std::nullopt;
  return whole_stamp(text, TimeKind::kZonedDate, *midnight + *clock - *ahead);
}

}  // namespace jostle::detail
