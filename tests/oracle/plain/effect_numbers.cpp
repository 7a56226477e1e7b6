// An effect's literals, arithmetic and built-in functions.
#include <algorithm>
#include <stdexcept>

#include "base/random.h"
#include "base/utf8.h"
#include "kernel/one_lane.h"
#include "kernel/sweep.h"
#include "oracle/plain/effect_code.h"

namespace mote::oracle {

namespace lane = kernel::one_lane;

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
    case ColorLerp: return {lane::ColorLerp(i(0), i(1), f(2)).word()};
    case Rand: return Value::of_real(unit_float(draw(node)));
    case Seconds: return {to_int32(std::round(f(0) * static_cast<float>(scope_.tick_rate)))};
    case Noise: return Value::of_real(lane::Noise(f(0), point_of(arguments[0]).y));
    case Curl: {
      const lane::Point flow = lane::Curl(f(0), point_of(arguments[0]).y);
      return {0, flow.x, flow.y};
    }
    default: return ask_the_map(node.builtin, arguments);
  }
}

Value EffectCode::ask_the_map(lang::Builtin builtin, Values arguments) const {
  const Terrain& terrain = world_.terrain_;
  const Root& root = *self_->root;
  const Vec2 point = point_of(arguments[0]);
  const auto nearest = [&](const auto& places) {
    if (places.empty()) return instance_field(lang::Field::Target);
    const auto place =
        places[std::min(static_cast<size_t>(std::max<int64_t>(arguments[0].integer, 0)), places.size() - 1)];
    return Value{0, static_cast<double>(place.x), static_cast<double>(place.y)};
  };
  switch (builtin) {
    case lang::Builtin::Wall: return Value::of_truth(terrain.wall(cell_of(point)));
    case lang::Builtin::Seen: return Value::of_truth(terrain.seen(cell_of(point)));
    case lang::Builtin::Reach:
      return value_of(kernel::sweep_to_wall(terrain.walls, point, point_of(arguments[1])).end);
    case lang::Builtin::AreaCell: return nearest(root.area);
    case lang::Builtin::TargetAt: return nearest(root.targets);
    case lang::Builtin::InArea:
      return Value::of_truth(is_finite(point) &&
                             std::count(root.area.begin(), root.area.end(), cell_of(point)) > 0);
    default: throw std::logic_error("the plain evaluator lacks " + std::string(lang::row(builtin).name));
  }
}

}  // namespace mote::oracle
