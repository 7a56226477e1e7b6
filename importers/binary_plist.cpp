// Reads the top dictionary and never looks inside its values. A general reader would follow them, and a few
// hundred bytes of lists that share their items unfold into more than any memory holds.
#include <algorithm>
#include <bit>
#include <cmath>

#include "base/encoding.h"
#include "importers/bitmap.h"
#include "importers/import.h"
#include "importers/settings.h"

namespace mote::importers {

namespace {

class BinaryPlist {
 public:
  BinaryPlist(std::string_view bytes, Report& report) : bytes_(bytes), report_(report) {
    constexpr size_t kTrailerBytes = 32;
    require(bytes.size() > kTrailerBytes);
    const size_t trailer = bytes.size() - kTrailerBytes;
    offset_bytes_ = integer(trailer + 6, 1);
    reference_bytes_ = integer(trailer + 7, 1);
    objects_ = integer(trailer + 8, 8);
    top_ = integer(trailer + 16, 8);
    offsets_ = integer(trailer + 24, 8);
    require(objects_ <= bytes.size() && offsets_ <= bytes.size());
  }

  void read_into(Settings& settings) {
    const Object top = object(top_);
    if (top.type != kDictionary) refuse_other_plist(report_, {});
    const auto reference = [&](uint64_t i) {
      return integer(top.at + i * reference_bytes_, reference_bytes_);
    };
    for (uint64_t i = 0; i < top.count; ++i) {
      const std::string name = text_of(object(reference(i)));
      settings.add(name, text_of(object(reference(top.count + i))), {});
    }
  }

 private:
  enum Type : uint8_t {
    kFlag = 0,
    kInteger = 1,
    kReal = 2,
    kData = 4,
    kAscii = 5,
    kUtf16 = 6,
    kDictionary = 13
  };

  struct Object {
    uint64_t type;
    uint64_t count;  // For a number, the logarithm of its size.
    uint64_t at;
  };

  void require(bool holds) {
    if (!holds) report_.refuse({}, "this binary property list is damaged or cut short", "export it again");
  }

  std::string_view span(uint64_t at, uint64_t size) {
    require(at <= bytes_.size() && size <= bytes_.size() - at);
    // Values can share their bytes, so all that is read counts.
    read_ += size;
    require(read_ <= 2 * kMostFileBytes);
    return bytes_.substr(static_cast<size_t>(at), static_cast<size_t>(size));
  }

  uint64_t integer(uint64_t at, uint64_t size) {
    require(size >= 1 && size <= 8);
    uint64_t value = 0;
    for (const char byte : span(at, size)) value = value << 8U | static_cast<uint8_t>(byte);
    return value;
  }

  Object object(uint64_t number) {
    require(number < objects_);
    const uint64_t at = integer(offsets_ + number * offset_bytes_, offset_bytes_);
    const uint64_t marker = integer(at, 1);
    Object found{marker >> 4U, marker & 15U, at + 1};
    if (found.type >= kData && found.count == 15) {
      const uint64_t size = uint64_t{1} << (integer(found.at, 1) & 15U);
      found.count = integer(found.at + 1, size);
      found.at += 1 + size;
      require(found.count <= bytes_.size());
    }
    return found;
  }

  std::string text_of(const Object& value) {
    switch (value.type) {
      case kFlag: return value.count == 9 ? "true" : "false";
      case kInteger:
        return std::to_string(static_cast<int64_t>(integer(value.at, uint64_t{1} << value.count)));
      case kReal: return decimal(real(value));
      case kData: return to_base64(span(value.at, value.count));
      case kAscii: return std::string(span(value.at, value.count));
      case kUtf16: return plain_text("\xfe\xff" + std::string(span(value.at, 2 * value.count))).text;
      default: return kNestedValue;
    }
  }

  double real(const Object& value) {
    require(value.count == 2 || value.count == 3);
    if (value.count == 3) return std::bit_cast<double>(integer(value.at, 8));
    return std::bit_cast<float>(static_cast<uint32_t>(integer(value.at, 4)));
  }

  // In billionths, which needs no locale.
  static std::string decimal(double value) {
    if (!std::isfinite(value)) return std::isnan(value) ? "NaN" : "infinite";
    const int64_t billionths = std::llround(std::clamp(value, -2e9, 2e9) * 1e9);
    return billionths == 0 ? "0" : std::to_string(billionths) + "e-9";
  }

  std::string_view bytes_;
  Report& report_;
  uint64_t offset_bytes_ = 0;
  uint64_t reference_bytes_ = 0;
  uint64_t objects_ = 0;
  uint64_t top_ = 0;
  uint64_t offsets_ = 0;
  uint64_t read_ = 0;
};

}  // namespace

void read_binary_plist(std::string_view bytes, Settings& settings) {
  BinaryPlist(bytes, settings.report()).read_into(settings);
}

}  // namespace mote::importers
