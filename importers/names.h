// Text from a foreign file, made fit for where it goes.
#pragma once

#include <string>
#include <string_view>

namespace mote::importers {

std::string_view trimmed(std::string_view text);

// In backquotes, on one line and cut short: for a message or a comment.
std::string quoted(std::string_view text);

// What follows the last folder or drive, as any system writes them. Empty if no file can have that name.
std::string base_name(std::string_view path);
std::string_view without_extension(std::string_view name);
// In lower case, with its dot.
std::string extension_of(std::string_view name);

// Lower-case words joined by `_`, starting with a letter. `fallback` serves if `text` has none.
std::string identifier(std::string_view text, std::string_view fallback);
// The same, and not a name that the language or the written source needs.
std::string effect_identifier(std::string_view text);

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_alphanumeric(char c) { return is_digit(c) || is_lower(c) || is_upper(c); }

}  // namespace mote::importers
