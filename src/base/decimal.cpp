#include "base/decimal.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/float_mode.h"

namespace mote {
namespace {

// A point halfway between two doubles has at most 768 digits, so later ones matter only in not being 0.
constexpr size_t kMostDecimalDigits = 800;
constexpr int64_t kMostWrittenExponent = int64_t{1} << 50;
constexpr int kFractionBits = 52;
constexpr int64_t kLeastBinaryExponent = -1074;
constexpr uint64_t kInfinityBits = uint64_t{0x7ff} << kFractionBits;

// `digits` times ten to the power of `exponent`. The digits have no leading zero.
struct Decimal {
  std::string digits;
  int64_t exponent = 0;
};

class BigNumber {
 public:
  explicit BigNumber(std::string_view digits) {
    for (const char digit : digits) multiply_add(10, static_cast<uint32_t>(digit - '0'));
  }

  void multiply_add(uint32_t factor, uint32_t addend = 0) {
    uint64_t carry = addend;
    for (uint32_t& word : words_) {
      carry += uint64_t{word} * factor;
      word = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
    if (carry != 0) words_.push_back(static_cast<uint32_t>(carry));
  }

  void shift_left(int64_t bits) {
    words_.insert(words_.begin(), static_cast<size_t>(bits / 32), 0);
    multiply_add(uint32_t{1} << (bits % 32));
  }

  // False, with no change, if `other` is larger.
  bool subtract(const BigNumber& other) {
    if (*this < other) return false;
    uint64_t borrow = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      const uint64_t difference =
          uint64_t{words_[i]} - (i < other.words_.size() ? other.words_[i] : 0) - borrow;
      words_[i] = static_cast<uint32_t>(difference);
      borrow = difference >> 63;
    }
    while (!words_.empty() && words_.back() == 0) words_.pop_back();
    return true;
  }

  bool is_zero() const { return words_.empty(); }
  // Of one that is not zero.
  int64_t bits() const { return static_cast<int64_t>(32 * words_.size()) - std::countl_zero(words_.back()); }

  bool operator<(const BigNumber& other) const {
    if (words_.size() != other.words_.size()) return words_.size() < other.words_.size();
    return std::lexicographical_compare(words_.rbegin(), words_.rend(), other.words_.rbegin(),
                                        other.words_.rend());
  }

 private:
  std::vector<uint32_t> words_;  // The least first; the last is not 0.
};

bool all_digits(std::string_view text) {
  return text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<int64_t> read_exponent(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || !all_digits(text)) return std::nullopt;
  int64_t size = 0;
  for (const char digit : text) size = std::min(size * 10 + (digit - '0'), kMostWrittenExponent);
  return negative ? -size : size;
}

std::optional<Decimal> read_decimal(std::string_view text) {
  const size_t e = text.find_first_of("eE");
  const std::optional<int64_t> exponent = e == std::string_view::npos ? 0 : read_exponent(text.substr(e + 1));
  text = text.substr(0, e);
  const size_t point = text.find('.');
  const std::string_view fraction = point == std::string_view::npos ? "" : text.substr(point + 1);
  std::string digits = std::string(text.substr(0, point)).append(fraction);
  if (!exponent || digits.empty() || !all_digits(digits)) return std::nullopt;

  digits.erase(0, digits.find_first_not_of('0'));
  const size_t written = digits.size();
  digits.resize(digits.find_last_not_of('0') + 1);
  if (digits.size() > kMostDecimalDigits) digits.replace(kMostDecimalDigits, std::string::npos, "1");
  const auto dropped = static_cast<int64_t>(written - digits.size());
  return Decimal{std::move(digits), *exponent - static_cast<int64_t>(fraction.size()) + dropped};
}

// Where a double holds both the digits and the power of ten exactly, one rounding gives the result.
uint64_t bits_of_short(const Decimal& decimal) {
  const FloatMode nearest(FloatMode::Denormals::Keep);
  double whole = 0;
  double power = 1;
  for (const char digit : decimal.digits) whole = whole * 10 + (digit - '0');
  for (int64_t i = std::abs(decimal.exponent); i > 0; --i) power *= 10;
  // Stored before the mode is put back.
  const volatile double value = decimal.exponent < 0 ? whole / power : whole * power;
  return std::bit_cast<uint64_t>(double{value});
}

// By long division, one bit at a time.
uint64_t bits_of_long(const Decimal& decimal) {
  BigNumber rest(decimal.digits);
  BigNumber divisor("1");
  for (int64_t i = std::abs(decimal.exponent); i > 0; --i)
    (decimal.exponent < 0 ? divisor : rest).multiply_add(10);
  int64_t top = rest.bits() - divisor.bits();  // The power of two that the first bit stands for.
  (top < 0 ? rest : divisor).shift_left(std::abs(top));
  if (rest < divisor) {
    rest.multiply_add(2);
    --top;
  }
  const int64_t last = std::max(top - kFractionBits, kLeastBinaryExponent);
  uint64_t halves = 0;
  for (int64_t place = top; place >= last - 1; --place) {
    halves = 2 * halves + (rest.subtract(divisor) ? 1 : 0);
    rest.multiply_add(2);
  }
  const bool rounds_up = (halves & 1) != 0 && (!rest.is_zero() || (halves & 2) != 0);
  // The leading bit, and any carry from rounding, add to the exponent.
  return (static_cast<uint64_t>(last - kLeastBinaryExponent) << kFractionBits) + halves / 2 +
         (rounds_up ? 1 : 0);
}

}  // namespace

std::errc parse_double(std::string_view text, double& number) {
  const bool negative = text.starts_with('-');
  const std::optional<Decimal> decimal = read_decimal(text.substr(negative ? 1 : 0));
  if (!decimal) return std::errc::invalid_argument;
  uint64_t bits = 0;
  if (!decimal->digits.empty()) {
    const int64_t magnitude = decimal->exponent + static_cast<int64_t>(decimal->digits.size());
    if (magnitude > 310 || magnitude < -325) return std::errc::result_out_of_range;
    const bool is_short = decimal->digits.size() <= 15 && std::abs(decimal->exponent) <= 22;
    bits = is_short ? bits_of_short(*decimal) : bits_of_long(*decimal);
    if (bits == 0 || bits >= kInfinityBits) return std::errc::result_out_of_range;
  }
  number = std::bit_cast<double>(bits | (negative ? uint64_t{1} << 63 : 0));
  return {};
}

}  // namespace mote
