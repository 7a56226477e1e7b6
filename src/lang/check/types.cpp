#include "lang/check/types.h"

#include "lang/check/budget.h"
#include "lang/check/names/definitions.h"
#include "lang/check/names/name_hints.h"
#include "lang/check/reports.h"
#include "lang/check/type_table.h"

namespace mote::lang {

const Type* Types::resolve_type(const Syntax& syntax) {
  const auto deeper = budget_.descend(1);
  if (syntax.form == Form::NamedType) {
    const Type* type = find_type(syntax.name, name_range(syntax));
    if (type != nullptr) return type;
    return reports_
        .error(Code::UnknownType, syntax.range, join({"there is no type `", names_[syntax.name], "`"}),
               hints_.hint_for_unknown(Sort::Type, syntax))
        ->type;
  }
  if (syntax.form == Form::ArrayType)
    return within_bounds(type_table_.array_of(resolve_value_type(syntax[0])), syntax.range);
  if (syntax.children.empty()) return simple_type(TypeKind::Void);
  if (syntax.children.size() == 1) return resolve_type(syntax[0]);
  std::vector<const Type*> members;
  for (const Syntax* member : syntax.children) {
    members.push_back(resolve_value_type(*member));
    if (members.back()->kind == TypeKind::Error) return members.back();
  }
  return within_bounds(type_table_.tuple_of(members), syntax.range);
}

const Type* Types::resolve_value_type(const Syntax& syntax) {
  const Type* type = resolve_type(syntax);
  return type->kind == TypeKind::Void
             ? reports_.error(Code::BadType, syntax.range, "only a function's result can be `void`")->type
             : type;
}

const Type* Types::find_type(Name name, Range range) {
  Definition* definition = definitions_.find(Sort::Type, name, range);
  if (definition == nullptr) {
    const Type* simple = simple_type_called(names_[name]);
    if (simple != nullptr) mention(range, simple);
    return simple;
  }
  mention(range, definition);
  if (!definition->resolving) return type_of(*definition);
  return reports_
      .error(Code::Cycle, range, join({"`", names_[name], "` contains itself"}),
             "keep the values in one array, and store their indexes")
      ->type;
}

const Type* Types::type_of(Definition& definition) {
  if (definition.type != nullptr) return definition.type;
  const Syntax& syntax = *definition.syntax;
  const Override context(here_, Context{.piece = &declarations_, .file = definition.file});
  const Override resolving(definition.resolving, true);
  const bool is_struct = syntax.form == Form::Struct;
  TypeFacts* type = type_table_.compound(is_struct ? TypeKind::Struct : TypeKind::Enum, names_[syntax.name]);
  type->definition = &definition;
  const size_t errors_before = reports_.error_count();
  if (budget_.depth() > kMostTypeDepth) {
    type->depth = budget_.depth();
  } else if (definitions_.has_sound_members(syntax.children, is_struct ? "field" : "variant")) {
    is_struct ? add_members(*type, syntax) : add_variants(*type, syntax);
  }
  return definition.type = reports_.error_count() > errors_before ? simple_type(TypeKind::Error)
                                                                  : within_bounds(type, name_range(syntax));
}

void Types::add_members(TypeFacts& type, const Syntax& syntax) {
  const std::span<Member> members = tree_.array<Member>(syntax.children.size());
  for (size_t i = 0; i < members.size(); ++i) {
    const Syntax& field = syntax[i];
    members[i].name = names_[field.name];
    members[i].type = field.type != nullptr
                          ? resolve_value_type(*field.type)
                          : reports_
                                .error(Code::Incomplete, name_range(field),
                                       join({"the field `", members[i].name, "` needs a type"}),
                                       join({"as in `", members[i].name, " :: float`"}))
                                ->type;
    TypeTable::add_part(type, members[i].type);
  }
  type.members = members;
}

void Types::add_variants(TypeFacts& type, const Syntax& syntax) {
  if (syntax.children.empty())
    reports_.error(Code::Incomplete, name_range(syntax), "an enum needs at least one variant");
  const std::span<Variant> variants = tree_.array<Variant>(syntax.children.size());
  for (size_t i = 0; i < variants.size(); ++i) {
    const std::span<const Type*> payload = tree_.array<const Type*>(syntax[i].children.size());
    for (size_t j = 0; j < payload.size(); ++j) {
      payload[j] = resolve_value_type(syntax[i][j]);
      TypeTable::add_part(type, payload[j]);
    }
    variants[i] = {names_[syntax[i].name], payload};
  }
  type.variants = variants;
}

const Type* Types::within_bounds(const Type* type, Range range) {
  if (facts(type).depth > kMostTypeDepth)
    return reports_
        .error(Code::Limit, range,
               join({"this type is nested more than ", std::to_string(kMostTypeDepth), " deep"}))
        ->type;
  if (facts(type).values > kMostValuesInType)
    return reports_
        .error(Code::Limit, range,
               join({"this holds more than ", std::to_string(kMostValuesInType), " values"}))
        ->type;
  return type;
}

const Type* Types::usable_here(const Type* type, Range range) {
  if (exists_in(type, here_.piece->dialect)) return type;
  if (in_lanes()) {
    return reports_
        .not_in_lanes(range, join({"the type `", type->name, "`"}),
                      type->kind == TypeKind::String ? "in an effect, quoted text has the type `glyphs`"
                                                     : "it holds a string, an array or an enum's payload")
        ->type;
  }
  return reports_
      .error(Code::OnlyInEffects, range, join({"the type `", type->name, "` is only for effects"}),
             "a script keeps text in a `string`")
      ->type;
}

const Node* Types::wait(Range range) {
  here_.waiting = true;
  return reports_.faulty(range);
}

const Type* Types::element_of(const Node* array) {
  if (is_open(array->type) && !last_chance_ && (facts(array->type).open_until_any_use || here_.waiting))
    return wait(array->range)->type;
  return settled(array->type)->element;
}

void Types::learn_element(const Node* array, const Node* item) {
  if (!is_open(array->type) || is_faulty(item)) return;
  type_table_.close(array->type, item->type);
  within_bounds(array->type, item->range);
  ++discoveries_;
}

const Type* Types::settled(const Type* type) {
  type_table_.close(type, simple_type(TypeKind::Int));
  return type;
}

}  // namespace mote::lang
