// From the types that are written to those of the tree.
#include "lang/check/checker.h"

namespace mote::lang {

const Type* Checker::resolve_type(const Syntax& syntax) {
  const Override recursion(recursion_, recursion_ + 1);
  if (syntax.form == Form::NamedType) {
    const Type* type = find_type(syntax.name, name_range(syntax));
    if (type != nullptr) return type;
    return error(Code::UnknownType, syntax.range, join({"there is no type `", names_[syntax.name], "`"}),
                 hint_for_unknown(Sort::Type, syntax))
        ->type;
  }
  if (syntax.form == Form::ArrayType)
    return within_bounds(types_.array_of(resolve_value_type(syntax[0])), syntax.range);
  if (syntax.children.empty()) return simple_type(TypeKind::Void);
  if (syntax.children.size() == 1) return resolve_type(syntax[0]);
  std::vector<const Type*> members;
  for (const Syntax* member : syntax.children) {
    members.push_back(resolve_value_type(*member));
    if (members.back()->kind == TypeKind::Error) return members.back();
  }
  return within_bounds(types_.tuple_of(members), syntax.range);
}

const Type* Checker::resolve_value_type(const Syntax& syntax) {
  const Type* type = resolve_type(syntax);
  return type->kind == TypeKind::Void
             ? error(Code::BadType, syntax.range, "only a function's result can be `void`")->type
             : type;
}

// Null if there is none.
const Type* Checker::find_type(Name name, Range range) {
  Definition* definition = find(Sort::Type, name, range);
  if (definition == nullptr) {
    const Type* simple = simple_type_called(names_[name]);
    if (simple != nullptr) mention(range, simple);
    return simple;
  }
  mention(range, definition);
  if (!definition->resolving) return type_of(*definition);
  return error(Code::Cycle, range, join({"`", names_[name], "` contains itself"}),
               "keep the values in one array, and store their indexes")
      ->type;
}

const Type* Checker::type_of(Definition& definition) {
  if (definition.type != nullptr) return definition.type;
  const Syntax& syntax = *definition.syntax;
  const Override context(here_, Context{.piece = &declarations_, .file = definition.file});
  const Override resolving(definition.resolving, true);
  const bool is_struct = syntax.form == Form::Struct;
  TypeFacts* type = types_.compound(is_struct ? TypeKind::Struct : TypeKind::Enum, names_[syntax.name]);
  type->definition = &definition;
  const size_t errors_before = errors_;
  if (recursion_ > kMostTypeDepth) {
    type->depth = recursion_;
  } else if (has_sound_members(syntax.children, is_struct ? "field" : "variant")) {
    is_struct ? add_members(*type, syntax) : add_variants(*type, syntax);
  }
  return definition.type =
             errors_ > errors_before ? simple_type(TypeKind::Error) : within_bounds(type, name_range(syntax));
}

void Checker::add_members(TypeFacts& type, const Syntax& syntax) {
  const std::span<Member> members = tree_.array<Member>(syntax.children.size());
  for (size_t i = 0; i < members.size(); ++i) {
    const Syntax& field = syntax[i];
    members[i].name = names_[field.name];
    members[i].type = field.type != nullptr ? resolve_value_type(*field.type)
                                            : error(Code::Incomplete, name_range(field),
                                                    join({"the field `", members[i].name, "` needs a type"}),
                                                    join({"as in `", members[i].name, " :: float`"}))
                                                  ->type;
    TypeTable::add_part(type, members[i].type);
  }
  type.members = members;
}

void Checker::add_variants(TypeFacts& type, const Syntax& syntax) {
  if (syntax.children.empty())
    error(Code::Incomplete, name_range(syntax), "an enum needs at least one variant");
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

const Type* Checker::within_bounds(const Type* type, Range range) {
  if (facts(type).depth > kMostTypeDepth)
    return error(Code::Limit, range,
                 join({"this type is nested more than ", std::to_string(kMostTypeDepth), " deep"}))
        ->type;
  if (facts(type).values > kMostValuesInType)
    return error(Code::Limit, range,
                 join({"this holds more than ", std::to_string(kMostValuesInType), " values"}))
        ->type;
  return type;
}

const Type* Checker::usable_here(const Type* type, Range range) {
  if (exists_in(type, here_.piece->dialect)) return type;
  if (in_lanes()) {
    return not_in_lanes(range, join({"the type `", type->name, "`"}),
                        type->kind == TypeKind::String ? "in an effect, quoted text has the type `glyphs`"
                                                       : "it holds a string, an array or an enum's payload")
        ->type;
  }
  return error(Code::OnlyInEffects, range, join({"the type `", type->name, "` is only for effects"}),
               "a script keeps text in a `string`")
      ->type;
}

// Reading from an array that nothing has been put into makes it one of ints, unless another function may
// still say better.
const Type* Checker::element_of(const Node* array) {
  if (is_open(array->type) && !last_chance_ && (facts(array->type).open_until_any_use || here_.waiting))
    return wait(array->range)->type;
  return settled(array->type)->element;
}

// The first item put into an open array gives its element type. The array stays open if the item is faulty.
void Checker::learn_element(const Node* array, const Node* item) {
  if (!is_open(array->type) || is_faulty(item)) return;
  types_.close(array->type, item->type);
  within_bounds(array->type, item->range);
  ++discoveries_;
}

const Type* Checker::settled(const Type* type) {
  types_.close(type, simple_type(TypeKind::Int));
  return type;
}

}  // namespace mote::lang
