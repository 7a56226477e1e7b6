#include "editing/format/saved_form.h"

#include "base/encoding.h"
#include "base/utf8.h"

namespace mote::editing {
namespace {

using Encoding = SavedForm::Encoding;

constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

bool is_utf16(Encoding encoding) {
  return encoding == Encoding::Utf16Little || encoding == Encoding::Utf16Big;
}

// Which encoding plain_text took the bytes for. Source holds no zero, so one at the start is half of a unit.
Encoding encoding_of(std::string_view bytes, const PlainText& plain) {
  if (plain.first_guess) return Encoding::CodePage;
  if (bytes.size() < 2) return Encoding::Utf8;
  if (bytes.starts_with("\xff\xfe") || bytes[1] == '\0') return Encoding::Utf16Little;
  return bytes.starts_with("\xfe\xff") || bytes[0] == '\0' ? Encoding::Utf16Big : Encoding::Utf8;
}

std::string_view usual_line_end(std::string_view bytes, Encoding encoding) {
  const size_t step = is_utf16(encoding) ? 2 : 1;
  const size_t low = encoding == Encoding::Utf16Big ? 1 : 0;
  const auto is = [&](size_t at, char wanted) {
    return at + step <= bytes.size() && bytes[at + low] == wanted &&
           (step == 1 || bytes[at + 1 - low] == '\0');
  };
  size_t feeds = 0;
  size_t returns = 0;
  size_t pairs = 0;
  for (size_t at = 0; at < bytes.size(); at += step) {
    if (is(at, '\n')) ++feeds;
    if (!is(at, '\r')) continue;
    if (is(at + step, '\r') && is(at + 2 * step, '\n')) at += step;
    const bool paired = is(at + step, '\n');
    ++(paired ? pairs : returns);
    if (paired) at += step;
  }
  if (feeds >= pairs && feeds >= returns) return "\n";
  return pairs >= returns ? "\r\n" : "\r";
}

void append_utf16_unit(std::string& bytes, char32_t unit, Encoding encoding) {
  const bool big_endian = encoding == Encoding::Utf16Big;
  bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xff);
  bytes += static_cast<char>(big_endian ? unit & 0xff : unit >> 8);
}

void append_character(std::string& bytes, char32_t character, Encoding encoding) {
  if (encoding == Encoding::Utf8) {
    append_utf8(bytes, character);
  } else if (encoding == Encoding::CodePage) {
    bytes += static_cast<char>(character);
  } else if (character < 0x10000) {
    append_utf16_unit(bytes, character, encoding);
  } else {
    append_utf16_unit(bytes, 0xd800 + ((character - 0x10000) >> 10), encoding);
    append_utf16_unit(bytes, 0xdc00 + (character & 0x3ff), encoding);
  }
}

}  // namespace

OpenedText open_text(std::string_view bytes) {
  PlainText plain = plain_text(bytes);
  SavedForm form{encoding_of(bytes, plain)};
  form.line_end = usual_line_end(bytes, form.encoding);
  form.has_byte_order_mark =
      is_utf16(form.encoding) ? static_cast<uint8_t>(bytes[0]) >= 0xfe : bytes.starts_with(kUtf8Mark);
  if (form.encoding != Encoding::CodePage) return {std::move(plain.text), form};

  // As Latin-1 every byte comes back as it was, whichever code page it belongs to.
  std::string latin;
  for (const char byte : bytes) append_utf8(latin, static_cast<uint8_t>(byte));
  return {plain_text(latin).text, form};
}

std::string save_text(std::string_view text, const SavedForm& form) {
  std::string bytes;
  bytes.reserve(text.size());
  if (form.has_byte_order_mark) append_character(bytes, 0xfeff, form.encoding);
  while (!text.empty()) {
    const Decoded next = decode_utf8(text);
    text.remove_prefix(next.bytes);
    if (next.code_point != U'\n') {
      append_character(bytes, next.code_point, form.encoding);
      continue;
    }
    for (const char end : form.line_end) append_character(bytes, static_cast<uint8_t>(end), form.encoding);
  }
  return bytes;
}

}  // namespace mote::editing
