#include "api/record_format.h"

#include <algorithm>

#include "base/random.h"
#include "lang/embedded.h"

namespace mote::api {
namespace {

constexpr std::array kTypesByCode{lang::TypeKind::Void, lang::TypeKind::Int,    lang::TypeKind::Float,
                                  lang::TypeKind::Bool, lang::TypeKind::Color,  lang::TypeKind::Vec2,
                                  lang::TypeKind::Atom, lang::TypeKind::String, lang::TypeKind::Glyphs};

}  // namespace

uint64_t hash_bytes(std::string_view bytes, uint64_t hash) {
  for (size_t at = 0; at < bytes.size(); at += 8) {
    uint64_t word = 0;
    for (size_t i = 0; i < std::min<size_t>(8, bytes.size() - at); ++i) {
      word |= uint64_t{static_cast<uint8_t>(bytes[at + i])} << (8 * i);
    }
    hash = hash_next(hash, word);
  }
  return hash_next(hash, bytes.size());
}

uint64_t library_fingerprint() {
  uint64_t hash = 0;
  for (const lang::EmbeddedFile& file : lang::library_files()) hash = hash_bytes(file.text, hash);
  return hash;
}

uint8_t code_of_type(lang::TypeKind type) {
  const auto found = std::find(kTypesByCode.begin(), kTypesByCode.end(), type);
  return found == kTypesByCode.end() ? 0 : static_cast<uint8_t>(found - kTypesByCode.begin());
}

std::optional<lang::TypeKind> type_of_code(uint64_t code) {
  if (code >= kTypesByCode.size()) return std::nullopt;
  return kTypesByCode[static_cast<size_t>(code)];
}

void Writer::raw(std::string_view bytes) {
  overflowed_ |= bytes.size() > bytes_.capacity() - bytes_.size();
  if (!overflowed_) bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

void Writer::fixed(uint64_t value, size_t size) {
  std::array<char, sizeof value> bytes{};
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(value >> (8 * i));
  raw({bytes.data(), size});
}

void Writer::varint(uint64_t value) {
  for (; value >= 0x80; value >>= 7) fixed(value | 0x80, 1);
  fixed(value, 1);
}

void Writer::put(std::string_view text) {
  varint(text.size());
  raw(text);
}

void Writer::put(const sim::Play& play) {
  (*this)(play.effect, play.origin, play.target, play.seed.has_value(), play.seed.value_or(0), play.tag,
          play.report_cells, play.parameters, play.area, play.targets);
}

void Writer::put(const RecordedExtern& recorded) {
  (*this)(recorded.name, recorded.signature.parameters, recorded.signature.results);
}

uint64_t Reader::fixed(size_t size) {
  failed_ |= size > bytes_.size() - offset_;
  uint64_t value = 0;
  for (size_t i = 0; i < size && !failed_; ++i) value |= uint64_t{bytes_[offset_++]} << (8 * i);
  return value;
}

uint64_t Reader::varint() {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const uint64_t byte = fixed(1);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  failed_ = true;
  return 0;
}

size_t Reader::count() {
  const uint64_t count = varint();
  failed_ |= count > bytes_.size() - offset_;
  return failed_ ? 0 : static_cast<size_t>(count);
}

void Reader::take(lang::TypeKind& type) {
  const std::optional<lang::TypeKind> known = type_of_code(varint());
  failed_ |= !known;
  type = known.value_or(lang::TypeKind::Void);
}

void Reader::take(std::string_view& text) {
  const size_t size = count();
  text = {reinterpret_cast<const char*>(bytes_.data()) + offset_, size};
  offset_ += size;
}

sim::Play Reader::play(PlayScratch& scratch) {
  sim::Play play;
  bool has_seed = false;
  uint32_t seed = 0;
  (*this)(play.effect, play.origin, play.target, has_seed, seed, play.tag, play.report_cells,
          scratch.parameters, scratch.area, scratch.targets);
  if (has_seed) play.seed = seed;
  play.parameters = scratch.parameters;
  play.area = scratch.area;
  play.targets = scratch.targets;
  return play;
}

}  // namespace mote::api
