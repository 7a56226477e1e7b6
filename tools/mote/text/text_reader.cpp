#include "text/text_reader.h"

#include <algorithm>
#include <utility>

#include "base/utf8.h"
#include "terminal/screen.h"

namespace mote::tool {
namespace {

constexpr char32_t kEscapeCharacter = 0x1b;
constexpr char32_t kByteOrderMark = 0xfeff;
constexpr int kTabStop = 8;
constexpr size_t kLongestSequence = 256;
constexpr size_t kLongestCharacter = 128;  // Bytes. No terminal keeps as many marks.

}  // namespace

void TextReader::feed(std::string_view bytes) {
  undecoded_ += bytes;
  take_undecoded(true);
}

void TextReader::finish() { take_undecoded(false); }

void TextReader::take_undecoded(bool more_may_come) {
  constexpr size_t kLongestEncoding = 4;
  std::string_view rest = undecoded_;
  while (!rest.empty()) {
    const Decoded next = decode_utf8(rest);
    if (!next.valid && more_may_come && rest.size() < kLongestEncoding) break;
    if (next.valid) {
      take(next.code_point, rest.substr(0, next.bytes));
    } else if (!take_in_sequence(next.code_point)) {
      spell_out(rest.substr(0, next.bytes));
    }
    previous_ = next.code_point;
    rest.remove_prefix(next.bytes);
  }
  undecoded_.erase(0, undecoded_.size() - rest.size());
}

void TextReader::take(char32_t glyph, std::string_view bytes) {
  if (take_in_sequence(glyph) || glyph == kByteOrderMark || (glyph == U'\n' && previous_ == U'\r')) return;
  if (glyph == kEscapeCharacter) {
    state_ = State::Escape;
    sequence_.clear();
  } else if (glyph == U'\n' || glyph == U'\r') {
    rows_.back().ends_line = true;
    rows_.emplace_back();
  } else if (glyph == U'\t') {
    add_tab();
  } else if (is_control(glyph)) {
    spell_out(bytes);
  } else if (const int width = glyph_width(glyph); width > 0) {
    add({glyph, std::string(bytes), width, style_});
  } else {
    add_mark(bytes);
  }
}

// Says whether it was part of one. A sequence that is never closed ends with its line.
bool TextReader::take_in_sequence(char32_t glyph) {
  const State state = std::exchange(state_, State::Text);
  if (state == State::Text || glyph == kEscapeCharacter || glyph == U'\n' || glyph == U'\r') return false;
  if (state == State::ControlString) {
    if (glyph != U'\a') state_ = state;
    return true;
  }
  if (glyph < U' ' || glyph > U'~') return false;
  const bool opens = state == State::Escape && sequence_.empty();
  if (opens && glyph == U'[') {
    state_ = State::ControlSequence;
  } else if (opens && std::u32string_view(U"]PX^_").find(glyph) != std::u32string_view::npos) {
    state_ = State::ControlString;
  } else if (glyph < (state == State::Escape ? U'0' : U'@')) {
    state_ = state;
    if (sequence_.size() < kLongestSequence) sequence_ += static_cast<char>(glyph);
  } else if (state == State::ControlSequence && glyph == U'm' && sequence_.size() < kLongestSequence &&
             sequence_.find_first_not_of("0123456789;:") == std::string::npos) {
    style_.apply(sequence_);
  }
  return true;
}

void TextReader::spell_out(std::string_view bytes) {
  for (const char letter : printable(bytes)) add({static_cast<char32_t>(letter), {letter}, 1, style_});
}

// It paints nothing, and stops at the last column.
void TextReader::add_tab() {
  const int stop = std::min((rows_.back().width / kTabStop + 1) * kTabStop, columns_ - 1);
  while (rows_.back().width < stop) add({});
}

void TextReader::add_mark(std::string_view bytes) {
  if (rows_.back().characters.empty()) add({.style = style_});
  std::string& marked = rows_.back().characters.back().bytes;
  if (marked.size() < kLongestCharacter) marked += bytes;
}

void TextReader::add(Character character) {
  if (rows_.back().width > 0 && rows_.back().width + character.width > columns_) rows_.emplace_back();
  rows_.back().width += character.width;
  rows_.back().characters.push_back(std::move(character));
}

}  // namespace mote::tool
