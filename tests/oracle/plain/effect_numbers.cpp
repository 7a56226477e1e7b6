// An effect's literals, arithmetic and built-in functions.
#include <algorithm>
#include <stdexcept>

#include "base/random.h"
#include "base/utf8.h"
#include "kernel/one_lane.h"
#include "kernel/sweep.h"
#include "oracle/plain/effect_code.h"
#include "oracle/plain/line.h"

namespace mote::oracle {

namespace lane = kernel::one_lane;

namespace {

// Between the ends, transparent counts as the other colour with no opacity.
Value blend_colors(Color a, Color b, float t) {
  const float share = t > 0 ? std::min(t, 1.0F) : 0;
  const auto seen_as = [&](Color own, Color other) {
    return own == kTransparent && share != 0 && share != 1 ? rgba(red(other), green(other), blue(other), 0)
                                                           : own;
  };
  const auto mix = [&](uint32_t (*channel)(Color)) {
    const auto from = static_cast<float>(channel(seen_as(a, b)));
    const float half_up = from + (static_cast<float>(channel(seen_as(b, a))) - from) * share + 0.5F;
    return static_cast<uint32_t>(half_up);
  };
  return {rgba(mix(red), mix(green), mix(blue), mix(alpha))};
}

template <class Item>
const Item& clamped_item(const std::vector<Item>& items, const Value& index) {
  return items[static_cast<size_t>(std::clamp<int64_t>(index.integer, 0, std::ssize(items) - 1))];
}

Value place_value(auto place) { return {0, static_cast<double>(place.x), static_cast<double>(place.y)}; }

}  // namespace

Value glyphs_of(std::string_view text) {
  std::vector<Value> glyphs;
  for (; !text.empty(); text.remove_prefix(decode_utf8(text).bytes))
    glyphs.push_back({decode_utf8(text).code_point});
  return Value::of_items(std::move(glyphs));
}

Value EffectCode::literal(const lang::Node& node) {
  switch (node.type->kind) {
    case lang::TypeKind::Float: return Value::of_real(static_cast<float>(node.real));
    case lang::TypeKind::Int: return {static_cast<int32_t>(node.integer)};
    case lang::TypeKind::Glyphs: return glyphs_of(node.text);
    default: return {node.integer};
  }
}

int64_t EffectCode::whole(lang::Operator op, int64_t a, int64_t b) {
  switch (op) {
    case lang::Operator::Add: return static_cast<int32_t>(a + b);
    case lang::Operator::Subtract: return static_cast<int32_t>(a - b);
    case lang::Operator::Multiply: return static_cast<int32_t>(a * b);
    case lang::Operator::Divide: return b == 0 ? 0 : static_cast<int32_t>(a / b);
    default: return b == 0 ? 0 : a % b;
  }
}

double EffectCode::real(lang::Operator op, double a, double b) {
  const auto left = static_cast<float>(a);
  const auto right = static_cast<float>(b);
  switch (op) {
    case lang::Operator::Add: return left + right;
    case lang::Operator::Subtract: return left - right;
    case lang::Operator::Multiply: return left * right;
    case lang::Operator::Divide: return left / right;
    default: return lane::Remainder(left, right);
  }
}

int64_t EffectCode::with_channel(int64_t color, int32_t shift, double channel) {
  return lane::WithChannel(static_cast<int32_t>(color), shift, static_cast<float>(channel)).word();
}

Value EffectCode::element(const lang::Type& /*type*/, const Value& list, int64_t index) {
  if (list.size() == 0) return {};
  return list.item(static_cast<size_t>(std::clamp<int64_t>(index, 0, static_cast<int64_t>(list.size()) - 1)));
}

uint32_t EffectCode::draw(const lang::Node& node) const { return derive(key_, derive(path_, node.site)); }

Value EffectCode::builtin(const lang::Node& node, Values arguments) {
  using enum lang::Builtin;
  const auto i = [&](size_t n) { return static_cast<int32_t>(arguments[n].integer); };
  const auto f = [&](size_t n) { return static_cast<float>(arguments[n].x); };
  switch (node.builtin) {
    case AbsInt: return {whole(lang::Operator::Multiply, i(0), i(0) < 0 ? -1 : 1)};
    case MinInt: return {std::min(i(0), i(1))};
    case MaxInt: return {std::max(i(0), i(1))};
    case BitAnd: return {i(0) & i(1)};
    case BitOr: return {i(0) | i(1)};
    case BitXor: return {i(0) ^ i(1)};
    case BitShl: return {i(0) << (i(1) & 31)};
    case BitShr: return {i(0) >> (i(1) & 31)};
    case Abs: return Value::of_real(std::abs(f(0)));
    case Min: return Value::of_real(f(0) < f(1) ? f(0) : f(1));
    case Max: return Value::of_real(f(0) > f(1) ? f(0) : f(1));
    case Sqrt: return Value::of_real(std::sqrt(f(0)));
    case Pow: return Value::of_real(lane::Pow(f(0), f(1)));
    case Exp: return Value::of_real(lane::Exp(f(0)));
    case Ln: return Value::of_real(lane::Ln(f(0)));
    case Sin: return Value::of_real(lane::Sin(f(0)));
    case Cos: return Value::of_real(lane::Cos(f(0)));
    case Atan2: return Value::of_real(lane::Atan2(f(0), f(1)));
    case Floor: return Value::of_real(lane::Floor(f(0)));
    case Ceil: return Value::of_real(lane::Ceil(f(0)));
    case Round: return Value::of_real(lane::Round(f(0)));
    case Rgba: return {lane::Rgba(f(0), f(1), f(2), f(3)).word()};
    case ColorLerp: return blend_colors(static_cast<Color>(i(0)), static_cast<Color>(i(1)), f(2));
    case Rand: return Value::of_real(unit_float(draw(node)));
    case Seconds: return {to_int32(std::round(f(0) * static_cast<float>(scope_.tick_rate)))};
    case Noise: return Value::of_real(lane::Noise(f(0), point_of(arguments[0]).y));
    case Curl: {
      const lane::Point flow = lane::Curl(f(0), point_of(arguments[0]).y);
      return {0, flow.x, flow.y};
    }
    case EmitterVelocity: return value_of(nearest_actor()->velocity);
    case PathSize: return {std::ssize(self_->root->path)};
    case TextSize: return {std::ssize(self_->root->text)};
    case TextMin:
    case TextMax: return corner_of_text(node.builtin == TextMax);
    case TextCell:
    case TextGlyph:
    case TextFg:
    case TextBg: return ask_the_text(node.builtin, arguments[0]);
    default: return ask_the_map(node.builtin, arguments);
  }
}

Value EffectCode::corner_of_text(bool last) const {
  const std::vector<sim::TextCell>& text = self_->root->text;
  if (text.empty()) return instance_field(lang::Field::Target);
  Cell corner = text[0].cell;
  for (const sim::TextCell& each : text) {
    if ((each.cell.x > corner.x) == last) corner.x = each.cell.x;
    if ((each.cell.y > corner.y) == last) corner.y = each.cell.y;
  }
  return place_value(corner);
}

Value EffectCode::ask_the_text(lang::Builtin builtin, const Value& index) const {
  const std::vector<sim::TextCell>& text = self_->root->text;
  const sim::TextCell found =
      text.empty() ? sim::TextCell{.fg = {255, 255, 255, 255}} : clamped_item(text, index);
  if (builtin == lang::Builtin::TextCell)
    return text.empty() ? instance_field(lang::Field::Target) : place_value(found.cell);
  if (builtin == lang::Builtin::TextGlyph) return {found.glyph};
  const auto [r, g, b, a] = builtin == lang::Builtin::TextFg ? found.fg : found.bg;
  return {rgba(r, g, b, a)};
}

Value EffectCode::ask_the_map(lang::Builtin builtin, Values arguments) const {
  const Terrain& terrain = world_.terrain_;
  const Root& root = *self_->root;
  const Vec2 point = point_of(arguments[0]);
  const auto nearest = [&](const auto& places) {
    if (places.empty()) return instance_field(lang::Field::Target);
    return place_value(clamped_item(places, arguments[0]));
  };
  switch (builtin) {
    case lang::Builtin::Wall: return Value::of_truth(terrain.wall(cell_of(point)));
    case lang::Builtin::Seen: return Value::of_truth(terrain.seen(cell_of(point)));
    case lang::Builtin::Reach:
      return value_of(scope_.space == Atom::Cells
                          ? reach(terrain, point, point_of(arguments[1]))
                          : kernel::sweep_to_wall(terrain, point, point_of(arguments[1])).end);
    case lang::Builtin::AreaCell: return nearest(root.area);
    case lang::Builtin::PathCell: return nearest(root.path);
    case lang::Builtin::TargetAt: return nearest(root.targets);
    case lang::Builtin::InArea:
      return Value::of_truth(is_finite(point) &&
                             std::count(root.area.begin(), root.area.end(), cell_of(point)) > 0);
    default: throw std::logic_error("the plain evaluator lacks " + std::string(lang::row(builtin).name));
  }
}

}  // namespace mote::oracle
