#include "importers/term.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace mote::importers {

namespace {

using Binding = Term::Binding;

constexpr double kLargestWritten = 2e9;

Term combined(std::string text, Binding binding, const std::vector<Term>& parts) {
  Term term(std::move(text), binding);
  term.random = std::ranges::any_of(parts, &Term::random);
  term.varies = std::ranges::any_of(parts, &Term::varies);
  return term;
}

std::string bound(const Term& term, Binding least) {
  return term.binding >= least ? term.text : "(" + term.text + ")";
}

// Of a number or a product that starts with a minus.
Term negated(Term term) {
  term.text.erase(0, 1);
  if (term.number) term.number = -*term.number;
  return term;
}

std::string with_commas(const std::vector<Term>& terms) {
  std::string text;
  for (const Term& term : terms) text += (text.empty() ? "" : ", ") + term.text;
  return text;
}

}  // namespace

Term::Term(double value) {
  const double size = std::min(std::abs(value), kLargestWritten);
  int64_t unit = 1;
  while (unit < 10'000 && size * static_cast<double>(unit) < (size < 1 ? 100 : 1000)) unit *= 10;
  const int64_t units = std::llround(size * static_cast<double>(unit));
  const bool negative = value < 0 && units != 0;
  std::string decimals = std::to_string(unit + units % unit).substr(1);
  decimals.erase(decimals.find_last_not_of('0') + 1);
  text = (negative ? "-" : "") + std::to_string(units / unit) + "." + (decimals.empty() ? "0" : decimals);
  number = static_cast<double>(negative ? -units : units) / static_cast<double>(unit);
}

Term varying(std::string source) {
  Term term(std::move(source));
  term.varies = true;
  return term;
}

Term whole(double value) {
  const int64_t rounded = std::llround(std::clamp(value, -kLargestWritten, kLargestWritten));
  Term term(std::to_string(rounded));
  term.number = static_cast<double>(rounded);
  return term;
}

Term call(std::string_view function, const std::vector<Term>& arguments) {
  Term term = combined(std::string(function) + "(" + with_commas(arguments) + ")", Binding::Tight, arguments);
  term.random |= function.starts_with("rand") || function == "jitter";
  return term;
}

Term list(const std::vector<Term>& items) {
  return combined("[" + with_commas(items) + "]", Binding::Tight, items);
}

Term operator+(const Term& a, const Term& b) {
  if (a.is(0) || b.is(0)) return a.is(0) ? b : a;
  if (a.number && b.number) return *a.number + *b.number;
  if (b.text.starts_with('-') && b.binding != Binding::Sum) return a - negated(b);
  return combined(a.text + " + " + b.text, Binding::Sum, {a, b});
}

Term operator-(const Term& a, const Term& b) {
  if (b.is(0)) return a;
  if (a.number && b.number) return *a.number - *b.number;
  if (b.text.starts_with('-') && b.binding != Binding::Sum) return a + negated(b);
  if (a.is(0)) return combined("-" + bound(b, Binding::Product), Binding::Product, {b});
  return combined(a.text + " - " + bound(b, Binding::Product), Binding::Sum, {a, b});
}

Term operator*(const Term& a, const Term& b) {
  if (a.is(0) || b.is(0)) return 0.0;
  if (a.is(1) || b.is(1)) return a.is(1) ? b : a;
  if (a.number && b.number) return *a.number * *b.number;
  if (a.is(-1) || b.is(-1)) return 0.0 - (a.is(-1) ? b : a);
  return combined(bound(a, Binding::Product) + " * " + bound(b, Binding::Product), Binding::Product, {a, b});
}

Term operator/(const Term& a, const Term& b) {
  if (a.is(0) || b.is(1)) return a;
  if (a.number && b.number && !b.is(0)) return *a.number / *b.number;
  return combined(bound(a, Binding::Product) + " / " + bound(b, Binding::Tight), Binding::Product, {a, b});
}

Term lerp(const Term& a, const Term& b, const Term& t) {
  if (t.is(0) || (a.text == b.text && !a.random)) return a;
  if (t.is(1)) return b;
  if (a.is(0)) return b * t;
  if (a.number && b.number && t.number) return std::lerp(*a.number, *b.number, *t.number);
  if (a.is(1) && b.is(0)) return a - t;
  return call("lerp", {a, b, t});
}

Term vec2(const Term& x, const Term& y) { return x.is(0) && y.is(0) ? 0.0 : call("vec2", {x, y}); }

Term polar(const Term& radius, const Term& direction) {
  const Term degrees = direction.number ? within_half_turn(*direction.number) : direction;
  if (radius.is(0) || degrees.is(0)) return vec2(radius, 0.0);
  if (degrees.is(90)) return vec2(0.0, radius);
  if (degrees.is(-90)) return vec2(0.0, 0.0 - radius);
  return call("polar", {radius, radians(degrees)});
}

Term radians(const Term& degrees) { return degrees.is(0) ? degrees : call("deg_to_rad", {degrees}); }

Term jitter(double most) {
  const Term size = std::abs(most);
  return size.is(0) ? size : call("jitter", {size});
}

Term between(double a, double b) {
  const Term least = std::min(a, b);
  Term most = std::max(a, b);
  if (least.number == most.number) return most;
  return least.is(-*most.number) ? jitter(a) : call("rand_range", {least, most});
}

Term color(const Rgb& channels) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text = "0x";
  for (const double channel : channels) {
    const auto byte = static_cast<size_t>(std::lround(255 * std::clamp(channel, 0.0, 1.0)));
    text += {kDigits[byte / 16], kDigits[byte % 16]};
  }
  return Term(text);
}

double within_half_turn(double degrees) { return std::remainder(degrees, 360.0); }

}  // namespace mote::importers
