#include "kernel/lowering.h"

namespace mote::kernel {
namespace {

// The rows of builtins.def come first among the Builtins, and each names its operation.
constexpr std::array kOpOfBuiltin{
#define MOTE_BUILTIN(id, ...) Op::id,
#include "lang/builtins.def"
#undef MOTE_BUILTIN
};

}  // namespace

Words Lowering::lower_builtin(const lang::Node& node) {
  const Words arguments = lower_children(node);
  const Op op = kOpOfBuiltin.at(static_cast<size_t>(node.builtin));
  switch (op) {
    case Op::Rand: return apply(op, make({key_, random_offset(node)}));
    case Op::Seconds:
      return apply(op, make({arguments[0], graph_.real(static_cast<float>(scope_.tick_rate))}));
    case Op::Reach: return lower_reach(arguments);
    case Op::ColorLerp: return lower_color_lerp(arguments);
    case Op::EmitterVelocity:
      return scope_.kind == lang::ScopeKind::Effect ? zeros(2) : load(owner(), kVelocityX, 2);
    case Op::InArea:
    case Op::AreaCell: unit_.takes[&effect_].area = true; return read_host_list(op, arguments);
    case Op::PathSize:
    case Op::PathCell: unit_.takes[&effect_].path = true; return read_host_list(op, arguments);
    case Op::TextSize:
    case Op::TextCell:
    case Op::TextGlyph:
    case Op::TextFg:
    case Op::TextBg:
    case Op::TextMin:
    case Op::TextMax: unit_.takes[&effect_].text = true; return read_host_list(op, arguments);
    case Op::TargetAt: return read_host_list(op, arguments);
    default: return apply(op, arguments);
  }
}

Words Lowering::read_host_list(Op op, Words arguments) {
  const auto target = [&] { return read_instance_field(lang::Field::Target); };
  if (op == Op::PathSize || op == Op::TextSize)
    return load(root(), op == Op::PathSize ? kPathSize : kTextSize, 1);
  if (op == Op::TextMin || op == Op::TextMax) {
    const Ref has_text = graph_.apply(Op::LessInt, {Ref::Zero, graph_.load(root(), kTextSize)});
    return select(has_text, load(root(), op == Op::TextMin ? kTextMinX : kTextMaxX, 2), target());
  }
  const Words inputs = join(make({root()}), arguments);
  return apply(op, inputs.size() < row(op).inputs ? join(inputs, target()) : inputs);
}

Words Lowering::lower_reach(Words ends) {
  if (scope_.space != Atom::Cells) return walk_map(Op::Sweep, ends).first(2);
  const Words end = walk_map(Op::Reach, ends).first(2);
  if (watches(Rule::Line)) note_difference(Rule::Line, any_differ(end, walk_map(Op::Sweep, ends).first(2)));
  return end;
}

Words Lowering::lower_color_lerp(Words arguments) {
  if (watches(Rule::Transparent)) {
    const Ref t = arguments[2];
    const Ref between =
        graph_.both(graph_.apply(Op::Less, {Ref::Zero, t}), graph_.apply(Op::Less, {t, graph_.real(1)}));
    const auto lends_hue = [&](Ref lender, Ref borrower) {
      const Ref black = graph_.apply(Op::EqualInt, {graph_.both(lender, graph_.constant(~0xffU)), Ref::Zero});
      return graph_.unless(graph_.apply(Op::EqualInt, {borrower, Ref::Zero}), black);
    };
    note_difference(Rule::Transparent,
                    graph_.both(between, graph_.either(lends_hue(arguments[0], arguments[1]),
                                                       lends_hue(arguments[1], arguments[0]))));
  }
  return apply(Op::ColorLerp, arguments);
}

}  // namespace mote::kernel
