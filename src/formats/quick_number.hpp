#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string_view>

// Reads the usual cell of a large table, eight digits at a time, to the same bits as `std::from_chars`.

namespace jostle::detail {

class QuickNumbers {
 public:
  /// Cells must be parts of `text`, around which it reads a little.
  QuickNumbers(std::string_view text, char decimal_mark) : text_(text), decimal_mark_(decimal_mark) {}

  /// The value of digits with perhaps a minus and a decimal mark. NaN for any other cell, and for some that
  /// are long or lie at an end of the text.
  [[nodiscard]] double parse(std::string_view cell) const {
    const auto offset = static_cast<std::size_t>(cell.data() - text_.data());
    if (std::endian::native != std::endian::little || offset < 16 || offset + 9 > text_.size()) return kNone;
    const bool is_negative = cell.starts_with('-');
    cell.remove_prefix(is_negative ? 1 : 0);
    const double size = cell.size() <= 8 ? parse_short(cell) : parse_long(cell);
    return is_negative ? -size : size;
  }

 private:
  static constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  static constexpr std::uint64_t kOnes = 0x0101010101010101U;
  static constexpr auto kPowers = [] {
    std::array<std::uint64_t, 17> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
    return powers;
  }();

  [[nodiscard]] double parse_short(std::string_view cell) const {
    const char* const end = cell.data() + cell.size();
    const std::uint64_t values = values_before(end, cell.size());
    const std::uint64_t others = non_digits(values);
    if (others == 0)
      return cell.empty() ? kNone : static_cast<double>(static_cast<std::int64_t>(join(values)));
    const auto decimals = static_cast<std::size_t>(std::countl_zero(others)) / 8;
    if ((others & (others - 1)) != 0 || *(end - 1 - decimals) != decimal_mark_ || cell.size() == 1)
      return kNone;
    // The digits before the mark move up into its place.
    const std::uint64_t before = values & ((others >> 7U) - 1);
    const std::uint64_t after = values & ~((others << 1U) - 1);
    return divide(join(before << 8U | after), kPowers[decimals], cell.size());
  }

  [[nodiscard]] double parse_long(std::string_view cell) const {
    const std::size_t whole = std::min<std::size_t>(
        cell.size(), static_cast<unsigned>(std::countr_zero(non_digits(values_at(cell.data())))) / 8);
    const bool has_mark = whole < cell.size();
    const std::size_t decimals = cell.size() - whole - (has_mark ? 1 : 0);
    if (whole == 0 || (has_mark && cell[whole] != decimal_mark_) || decimals > 16 || whole + decimals > 19)
      return kNone;

    const char* const end = cell.data() + cell.size();
    const std::uint64_t low = values_before(end, std::min<std::size_t>(decimals, 8));
    const std::uint64_t high = decimals > 8 ? values_before(end - 8, decimals - 8) : 0;
    if ((non_digits(low) | non_digits(high)) != 0) return kNone;
    const std::uint64_t digits = join(values_before(cell.data() + whole, whole)) * kPowers[decimals] +
                                 join(high) * kPowers[8] + join(low);
    return divide(digits, kPowers[decimals], whole + decimals);
  }

  // Eight characters, in which each digit has become its value.
  static std::uint64_t values_at(const char* start) {
    std::uint64_t word = 0;
    std::memcpy(&word, start, sizeof word);
    return word ^ ('0' * kOnes);
  }
  // The last `count` before `end`, after zeros. It shifts twice, because a shift by 64 is undefined.
  static std::uint64_t values_before(const char* end, std::size_t count) {
    return values_at(end - 8) & ~(~std::uint64_t{0} >> (4 * count) >> (4 * count));
  }
  // Its lowest bit that is set lies in the first value above 9.
  static std::uint64_t non_digits(std::uint64_t values) {
    return (values | (values + 0x76 * kOnes)) & (0x80 * kOnes);
  }
  // Joins eight digits into pairs, fours and then one number.
  static std::uint64_t join(std::uint64_t values) {
    values = (10 * values + (values >> 8U)) & 0x00ff00ff00ff00ffU;
    values = (100 * values + (values >> 16U)) & 0x0000ffff0000ffffU;
    return (10000 * values + (values >> 32U)) & 0xffffffffU;
  }

  // Rounds once. Up to 15 digits are exact as a double; more need a long division that keeps its remainder.
  static double divide(std::uint64_t digits, std::uint64_t power, std::size_t count) {
    if (count <= 15 || digits == 0)
      return static_cast<double>(static_cast<std::int64_t>(digits)) /
             static_cast<double>(static_cast<std::int64_t>(power));
#ifdef __SIZEOF_INT128__
    const int digits_shift = std::countl_zero(digits);
    const int power_shift = std::countl_zero(power);
    const __uint128_t dividend = __uint128_t{digits << digits_shift} << 62U;
    const std::uint64_t divisor = power << power_shift;
    const auto quotient = static_cast<std::uint64_t>(dividend / divisor);
    const std::uint64_t has_remainder = __uint128_t{quotient} * divisor != dividend ? 1 : 0;
    const std::uint64_t exponent = static_cast<unsigned>(1023 - 62 - digits_shift + power_shift);
    return static_cast<double>(static_cast<std::int64_t>(quotient | has_remainder)) *
           std::bit_cast<double>(exponent << 52U);
#else
    return kNone;
#endif
  }

  std::string_view text_;
  char decimal_mark_;
};

}  // namespace jostle::detail
