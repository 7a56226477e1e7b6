#include "lang/check/lifetimes.h"

#include <algorithm>

#include "lang/check/reports.h"

namespace mote::lang {
namespace {

std::string_view lifetime_word(Lifetime lifetime) {
  return lifetime == Lifetime::Frame ? "frame" : lifetime == Lifetime::Script ? "script" : "persistent";
}

}  // namespace

Lifetime Lifetimes::lifetime_of(const Node* value) {
  Nodes operands = value->children;
  switch (value->kind) {
    case NodeKind::Variable: return facts(value->variable).value_lifetime;
    case NodeKind::Block: operands = operands.last(std::min<size_t>(operands.size(), 1)); break;
    case NodeKind::If: operands = operands.subspan(1); break;
    case NodeKind::CallBuiltin:
      if (value->builtin == Builtin::CopyToScript) return Lifetime::Script;
      if (value->builtin == Builtin::PersistCopy) return Lifetime::Persistent;
      break;
    default: break;
  }
  if (operands.empty()) return Lifetime::Persistent;
  Lifetime longest = Lifetime::Frame;
  for (size_t i = 0; i < operands.size() && longest != Lifetime::Persistent; ++i)
    longest = std::max(longest, lifetime_of(operands[i]));
  return longest;
}

void Lifetimes::check_outlives(const Variable& variable, const Node* value) {
  const Lifetime lifetime = lifetime_of(value);
  if (lifetime >= variable.lifetime) return;
  const std::string copy = variable.lifetime == Lifetime::Script ? "copy_to_script" : "persist_copy";
  Hint hint = join({"wrap it in `", copy, "(...)`"});
  // One of several results has the range of the variable that it goes into.
  if (const std::string_view written = text_of(value->range); written != variable.name)
    hint = std::move(hint).with_fix(value->range, copy + "(" + std::string(written) + ")",
                                    join({"Wrap it in `", copy, "`"}));
  reports_.error(
      Code::Lifetime, value->range,
      join({"E008: lifetime violation: this value has the ", lifetime_word(lifetime), " lifetime, but `",
            variable.name, "` has the longer ", lifetime_word(variable.lifetime), " lifetime"}),
      std::move(hint));
}

}  // namespace mote::lang
