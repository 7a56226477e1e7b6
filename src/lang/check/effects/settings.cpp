#include "lang/check/effects/settings.h"

#include <algorithm>

#include "lang/check/code/constants.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/fields.h"
#include "lang/check/reports.h"
#include "lang/check/walker.h"

namespace mote::lang {
namespace {

constexpr int64_t kMostTicksASecond = 1000;

}  // namespace

std::optional<Field> Settings::constant_field_set_by(const Syntax& statement) const {
  if (statement.form != Form::Assign || statement.op != Operator::None ||
      statement[0].form != Form::Identifier)
    return std::nullopt;
  const std::optional<Field> field = definitions_.field_of(here_.scope->kind(), statement[0].name);
  return field && row(*field).access == Access::Constant ? field : std::nullopt;
}

void Settings::set_constant_fields(OpenScope& open, const Syntax& block) {
  FieldSet already_set;
  for (const Syntax* statement : block.children) {
    const std::optional<Field> field = constant_field_set_by(*statement);
    if (!field) continue;
    const std::string_view name = row(*field).name;
    mention(name_range((*statement)[0]), *field, true);
    const Node* value = walker_.check_as((*statement)[1], row(*field).type, name);
    const std::optional<int64_t> constant = constant_of(value);
    if (is_faulty(value)) continue;
    if (already_set[static_cast<size_t>(*field)]) {
      reports_.error(Code::Duplicate, (*statement)[0].range, join({"`", name, "` is set twice"}));
    } else if (!constant) {
      reports_.error(Code::NotConstant, value->range, join({"`", name, "` must be a constant"}),
                     "write the value itself; it cannot be a parameter");
    } else if (*field == Field::Layer) {
      open.scope->layer = static_cast<int32_t>(*constant);
    } else if (*field == Field::Space) {
      fields_.check_choice(*field, value);
      open.scope->space = static_cast<Atom>(*constant);
    } else if (*constant < 1 || *constant > kMostTicksASecond) {
      reports_.error(Code::BadSetting, value->range, "`tick_rate` must be from 1 to 1000");
    } else {
      open.scope->tick_rate = static_cast<int32_t>(*constant);
    }
    already_set.set(static_cast<size_t>(*field));
  }
}

bool Settings::set_group_constant(OpenScope& open, const Syntax& statement) {
  if (statement.form != Form::Assign || statement.op != Operator::None || statement[0].form != Form::Member ||
      !fields_.names_group(statement[0][0]))
    return false;
  const Syntax& target = statement[0];
  const std::optional<Field> field = definitions_.field_in_group(open.kind(), target[0].name, target.name);
  if (!field || row(*field).access != Access::Constant) return false;

  mention(name_range(target[0]), Word{Word::As::Group, target[0].name});
  note_access(target[0], {.scope = open.scope, .group = target[0].name});
  mention(name_range(target), *field, true);
  const std::string_view name = row(*field).name;
  if (std::ranges::count(open.group_constants, *field, &GroupConstant::field) > 0) {
    reports_.error(Code::Duplicate, target.range, join({"`", name, "` is set twice"}));
    return true;
  }
  const bool is_text = row(*field).type == TypeKind::String;
  const Node* value =
      is_text ? walker_.check_value(statement[1]) : walker_.check_as(statement[1], row(*field).type, name);
  if (!is_faulty(value) && constants_.varying_part_of(value) != nullptr)
    value = reports_.error(Code::NotConstant, value->range, join({"`", name, "` must be a constant"}),
                           "write the value itself; it cannot be a parameter");
  const size_t errors_before = reports_.error_count();
  fields_.check_choice(*field, value);
  if (reports_.error_count() > errors_before) value = reports_.faulty(value->range);
  open.group_constants.push_back({*field, target.range, value});
  return true;
}

}  // namespace mote::lang
