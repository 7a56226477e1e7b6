#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/draw_call.h"
#include "base/geometry.h"
#include "lang/types.h"

namespace mote::script {

// What passes between a script and its host: an Int, Float, Bool, Color, Vec2, String or Atom.
struct Value {
  lang::TypeKind type = lang::TypeKind::Void;
  int64_t integer = 0;  // Int, Bool, Color.
  double real = 0;      // Float.
  double x = 0;         // Vec2.
  double y = 0;
  // A String's bytes or an Atom's name. Text from the script is followed by a NUL.
  std::string_view text;
};

inline constexpr size_t kMostHostValues = 16;  // Arguments, or results, of one call.

struct Signature {
  std::span<const lang::TypeKind> parameters;
  std::span<const lang::TypeKind> results;  // An extern has one or none.
};

struct Extern {
  uint32_t id = 0;  // The host's own; it comes back in `call_extern`.
  Signature signature;
};

// All that a script can reach. Text given to it lasts until the method returns. The defaults do nothing.
// A method must not load, restore or destroy the machine; a call back into it is refused.
class Host {
 public:
  virtual ~Host() = default;

  // One `print`, without its newline. These are the script's own bytes, control characters and all.
  virtual void print(std::string_view /*line*/) {}
  virtual void draw(const DrawCall& /*call*/) {}

  // The instance's handle, or 0 if it could not start. Nothing, which is a fault, if no effect has the name.
  virtual std::optional<uint64_t> play(std::string_view /*effect*/, Vec2 /*origin*/, Vec2 /*target*/) {
    return std::nullopt;
  }
  virtual void stop(uint64_t /*handle*/) {}
  virtual bool playing(uint64_t /*handle*/) { return false; }
  // A running total. What `play` and `stop` add to it counts against the script's limit too.
  virtual uint64_t work_for_script() const { return 0; }

  // Asked at load, for each `extern fn`, by its alias if it has one.
  virtual std::optional<Extern> find_extern(std::string_view /*name*/) { return std::nullopt; }
  // `result` comes with its type set, and its text is copied at once. Returning false is a fault, with
  // `result.text`, if any, as the reason.
  virtual bool call_extern(uint32_t /*id*/, std::span<const Value> /*arguments*/, Value& /*result*/) {
    return false;
  }
};

}  // namespace mote::script
