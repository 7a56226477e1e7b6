// Every size that a struct which starts with `size` was released with.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <optional>

#include "mote/mote.h"

namespace mote::api {

// A row lists the first field that each release added. That field must start at the older sizeof, and not in
// its tail padding, where an older host leaves rubbish.
template <class Struct>
inline constexpr std::array<size_t, 0> kOlderSizes{};
template <>
inline constexpr std::array kOlderSizes<mote_options>{offsetof(mote_options, work)};
template <>
inline constexpr std::array kOlderSizes<mote_play_options>{offsetof(mote_play_options, has_seed)};
template <>
inline constexpr std::array kOlderSizes<mote_grid>{offsetof(mote_grid, inverted)};
template <>
inline constexpr std::array kOlderSizes<mote_cell_buffer>{offsetof(mote_cell_buffer, options)};
template <>
inline constexpr std::array kOlderSizes<mote_mesh>{offsetof(mote_mesh, options)};

// The host's struct as this version has it: the fields that it lacks are zero, and `size` is still its own.
template <class Struct>
std::optional<Struct> widened(const Struct* given) {
  static_assert(
      std::ranges::all_of(kOlderSizes<Struct>, [](size_t size) { return size % alignof(Struct) == 0; }));
  size_t size = 0;
  std::memcpy(&size, given, sizeof size);
  if (size != sizeof(Struct) && std::ranges::count(kOlderSizes<Struct>, size) == 0) return std::nullopt;
  Struct whole{};
  std::memcpy(&whole, given, size);
  return whole;
}

// Hands back a struct from `widened` that Mote has set fields of, as far as the host's reaches.
template <class Struct>
void write_back(const Struct& whole, Struct* given) {
  std::memcpy(given, &whole, whole.size);
}

}  // namespace mote::api
