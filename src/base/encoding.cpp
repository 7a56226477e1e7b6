#include "base/encoding.h"

#include <algorithm>

#include "base/utf8.h"

namespace mote {
namespace {

// Without a byte order mark, three ASCII characters at the start tell.
bool is_utf16(std::string_view bytes, bool big_endian) {
  if (bytes.starts_with(big_endian ? "\xfe\xff" : "\xff\xfe")) return true;
  const size_t high = big_endian ? 0 : 1;
  const auto is_ascii = [&](size_t at) { return bytes[at + high] == 0 && bytes[at + 1 - high] != 0; };
  return bytes.size() >= 6 && is_ascii(0) && is_ascii(2) && is_ascii(4);
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return kReplacementCharacter;
    const char32_t first = static_cast<uint8_t>(bytes[at]);
    const char32_t second = static_cast<uint8_t>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 2) {
    char32_t character = unit(at);
    if ((character & 0xfc00) == 0xd800 && (unit(at + 2) & 0xfc00) == 0xdc00) {
      at += 2;
      character = 0x10000 + ((character & 0x3ff) << 10) + (unit(at) & 0x3ff);
    }
    append_utf8(text, character);
  }
  return text;
}

// Two bytes of a code page can be good UTF-8 by chance, so the majority decides.
bool is_code_page(std::string_view bytes) {
  ptrdiff_t bad_over_good = 0;
  while (!bytes.empty()) {
    const Decoded next = decode_utf8(bytes);
    if (next.code_point < U'\t') return false;  // No text has these.
    if (!next.valid) ++bad_over_good;
    if (next.bytes > 1) --bad_over_good;
    bytes.remove_prefix(next.bytes);
  }
  return bad_over_good > 0;
}

// That is Latin-1, with signs in place of the controls from 0x80 to 0x9f.
std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u16string_view kSigns = u"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  static_assert(kSigns.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const char32_t code = static_cast<uint8_t>(byte);
    append_utf8(text, code >= 0x80 && code < 0xa0 ? char32_t{kSigns[code - 0x80]} : code);
  }
  return text;
}

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  for (size_t end = 0; (end = text.find('\r')) != std::string_view::npos;) {
    plain.append(text.substr(0, end)) += '\n';
    text.remove_prefix(end);
    // Converting line ends twice leaves two returns.
    text.remove_prefix(text.starts_with("\r\r\n") ? 3 : text.starts_with("\r\n") ? 2 : 1);
  }
  return plain.append(text);
}

}  // namespace

PlainText plain_text(std::string_view bytes) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  std::string converted;
  const bool big_endian = is_utf16(bytes, true);
  const bool utf16 = big_endian || is_utf16(bytes, false);
  const bool guessed = !utf16 && !bytes.starts_with(kByteOrderMark) && is_code_page(bytes);
  if (utf16) bytes = converted = from_utf16(bytes, big_endian);
  if (guessed) bytes = converted = from_windows_1252(bytes);
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);  // It ends a DOS file.

  PlainText plain{with_plain_line_ends(bytes)};
  const auto beyond_ascii = [](char byte) { return static_cast<uint8_t>(byte) >= 0x80; };
  if (guessed) plain.first_guess = std::ranges::find_if(plain.text, beyond_ascii) - plain.text.begin();
  return plain;
}

}  // namespace mote
