// Expressions of Mote source. They fold as they are built, so what is written has no `* 1.0` or `+ 0.0`.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mote::importers {

struct Term {
  enum class Binding { Sum, Product, Tight };

  // Rounded to four digits, or three if it is below 1, and to at most four decimals.
  Term(double value);
  explicit Term(std::string source, Binding how = Binding::Tight) : text(std::move(source)), binding(how) {}

  bool is(double value) const { return number == value; }

  std::string text;
  Binding binding = Binding::Tight;
  std::optional<double> number;
  bool random = false;  // It gives another value each time that it is worked out.
  bool varies = false;  // It changes from tick to tick.
};

Term varying(std::string source);
Term whole(double value);
Term call(std::string_view function, const std::vector<Term>& arguments);
Term list(const std::vector<Term>& items);

Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator*(const Term& a, const Term& b);
Term operator/(const Term& a, const Term& b);

Term lerp(const Term& a, const Term& b, const Term& t);
// These three give the number 0 for zero.
Term vec2(const Term& x, const Term& y);
Term polar(const Term& radius, const Term& direction);  // In degrees.
Term radians(const Term& degrees);

// Random, from `-most` to `most`, and from `a` to `b`.
Term jitter(double most);
Term between(double a, double b);

using Rgb = std::array<double, 3>;  // From 0 to 1.
Term color(const Rgb& channels);

// The same direction, from -180 to 180.
double within_half_turn(double degrees);

}  // namespace mote::importers
