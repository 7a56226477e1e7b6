#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>

#include "importers/bitmap.h"
#include "importers/import.h"

namespace mote::importers {

namespace {

constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string from_base64(std::string_view text) {
  std::string bytes;
  uint32_t bits = 0;
  uint32_t count = 0;
  for (const char c : text) {
    if (c == '=' || c == ' ' || c == '\t' || c == '\n' || c == '\r') continue;
    const size_t digit = kAlphabet.find(c);
    if (digit == std::string_view::npos) throw BadImage("is not base64");
    bits = bits << 6U | static_cast<uint32_t>(digit);
    count += 6;
    if (count < 8) continue;
    count -= 8;
    bytes += static_cast<char>(bits >> count);
  }
  return bytes;
}

std::string inflated(std::string_view packed) {
  constexpr int kGzipOrZlib = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, kGzipOrZlib) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  std::string bytes;
  std::array<char, 16384> chunk{};
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = static_cast<uInt>(chunk.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) throw BadImage("is damaged");
    bytes.append(chunk.data(), chunk.size() - stream.avail_out);
    if (bytes.size() > kMostImageBytes) throw BadImage("unpacks to more than 32 MiB");
  }
  return bytes;
}

}  // namespace

std::string unpack_embedded(std::string_view text) {
  std::string bytes = from_base64(text);
  const bool is_packed = bytes.starts_with("\x1f\x8b") || bytes.starts_with('\x78');
  return is_packed ? inflated(bytes) : bytes;
}

std::string to_base64(std::string_view bytes) {
  std::string text;
  uint32_t bits = 0;
  uint32_t count = 0;
  for (const char byte : bytes) {
    bits = bits << 8U | static_cast<uint8_t>(byte);
    for (count += 8; count >= 6; count -= 6) text += kAlphabet[bits >> (count - 6) & 63U];
  }
  if (count > 0) text += kAlphabet[bits << (6 - count) & 63U];
  return text;
}

}  // namespace mote::importers
