#include "base/bytes.h"

#include <algorithm>

namespace mote {

uint8_t* ByteWriter::take(uint64_t bytes) {
  size_ += bytes;
  return overflowed() ? nullptr : room_.data() + static_cast<size_t>(size_ - bytes);
}

void ByteWriter::raw(std::string_view bytes) {
  if (uint8_t* out = take(bytes.size())) std::ranges::copy(as_octets(bytes), out);
}

void ByteWriter::fixed(uint64_t value, size_t size) {
  uint8_t* out = take(size);
  for (size_t i = 0; out != nullptr && i < size; ++i) out[i] = static_cast<uint8_t>(value >> (8 * i));
}

void ByteWriter::words(std::span<const uint32_t> words) {
  if constexpr (std::endian::native == std::endian::little) {
    raw({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
  } else {
    for (const uint32_t word : words) fixed(word, sizeof word);
  }
}

void ByteWriter::varint(uint64_t value) {
  for (; value >= 0x80; value >>= 7) fixed(value | 0x80, 1);
  fixed(value, 1);
}

void ByteWriter::put(std::string_view text) {
  varint(text.size());
  raw(text);
}

uint64_t ByteReader::fixed(size_t size) {
  failed_ |= size > bytes_.size() - offset_;
  uint64_t value = 0;
  for (size_t i = 0; i < size && !failed_; ++i) value |= uint64_t{bytes_[offset_++]} << (8 * i);
  return value;
}

uint64_t ByteReader::varint() {
  uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const uint64_t byte = fixed(1);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return value;
  }
  failed_ = true;
  return 0;
}

size_t ByteReader::count(size_t most) {
  const uint64_t count = varint();
  return require(count <= std::min(most, bytes_.size() - offset_)) ? static_cast<size_t>(count) : 0;
}

void ByteReader::take(std::string_view& text) {
  const size_t size = count();
  text = as_text(bytes_.subspan(offset_, size));
  offset_ += size;
}

}  // namespace mote
