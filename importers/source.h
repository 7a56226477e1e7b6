// Statements of Mote source, and the effect that holds them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "importers/term.h"

namespace mote::importers {

constexpr double kTickRate = 60;

class Block {
 public:
  void add(std::string statement);
  void comment(std::string_view text);
  // For a built-in field. `shift` adds to it, unless there is nothing to add.
  void set(std::string_view field, const Term& value);
  void shift(std::string_view field, const Term& amount);
  // Gives the value a name, and returns that. The line is dropped if nothing comes to read it.
  Term define(const std::string& name, const Term& value);
  // The same for a random value, so that it stays as it fell. Any other is returned as it is.
  Term keep(const std::string& name, const Term& value);

  void append(const Block& other);
  // `head do ... end`, unless the body is empty.
  void nest(std::string_view head, const Block& body);
  void nest(std::string_view head, const Block& body, const Block& otherwise);
  // Drops the definitions that neither this block nor `readers` reads.
  void prune(const Block& readers = {});
  // Puts a short definition in the place of its name, if this block reads that once, as a whole value.
  void inline_single_uses();

  bool reads(std::string_view name) const;
  bool empty() const { return lines_.empty(); }
  std::string text() const;

 private:
  struct Line {
    std::string text;
    std::string defines;
    size_t depth = 0;
  };

  void indent(const Block& body);

  std::vector<Line> lines_;
};

// What the original does with a particle in the frame in which its time runs out.
enum class LastFrame {
  Shown,
  Hidden,  // It is not drawn, but still counts against the emitter's limit.
  Skipped  // The same, where the limit is not reached.
};

// In seconds.
struct Life {
  double shortest = 0;
  double typical = 0;
  LastFrame last_frame = LastFrame::Skipped;
};

// A particle block in the making.
struct Particle {
  // Sets the field on every tick if the value varies, and otherwise at birth.
  void set(std::string_view field, const Term& value) { (value.varies ? each : birth).set(field, value); }
  // Moves it at birth.
  void displace(const Term& x, const Term& y);
  // Gives it a life of `seconds`, and returns the share of that which has passed.
  Term live(const Term& seconds, const Life& life);
  void write_into(Block& emitter);

  Block birth;
  Block each;
};

// For a `lifetime` or `delay`. The original takes `frames` for it, which counts only if the time is short.
Term ticks(double seconds, double frames);

class Effect {
 public:
  // Returns its name. It is left out if nothing comes to read it.
  Term parameter(const std::string& name, const Term& value, std::string_view type = {});
  std::string source(std::string_view name, std::string_view description) const;

  Block body;

 private:
  struct Parameter {
    std::string name;
    std::string declaration;
  };

  std::vector<Parameter> parameters_;
};

}  // namespace mote::importers
