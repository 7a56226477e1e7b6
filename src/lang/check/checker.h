#pragma once

#include <deque>
#include <initializer_list>
#include <map>
#include <set>

#include "lang/check/hints.h"
#include "lang/check/state.h"
#include "lang/check/trace.h"

namespace mote::lang {

// Which files are the program: the user's, or Mote's own.
enum class Subject : uint8_t { Source, Library, PartOfLibrary, Prelude };

// When the library is not checked whole, but only as far as the user's effects or the wanted ones reach.
struct Reach {
  std::vector<Name> wanted;
  std::span<const std::string_view> lent_atoms;  // The program's own are numbered after them.

  bool is_partial = false;

  bool lends() const { return !lent_atoms.empty(); }
};

// Turns parsed files into the checked tree. Types flow upward; a value that meets the type expected of it is
// then converted, which reaches down into its literals, arms and elements. Faulty code has the Error type,
// which fits everything, so that one fault gives one message.
class Checker {
 public:
  Checker(const Loader& loader, const Limits& limits, Names& names, Arena& tree, Arena& scratch,
          Diagnostics& diagnostics, Trace* trace = nullptr);

  const Module* check(Subject subject, const Reach& reach = {});
  std::span<Definition* const> definitions() const { return definitions_; }

 private:
  static constexpr int kNoFit = 1 << 20;
  static constexpr int kTruncation = 16;

  // nodes.cpp
  NodeFacts* make(NodeKind kind, const Type* type, Range range, Nodes children = {});
  NodeFacts* make(NodeKind kind, const Type* type, Range range, std::initializer_list<const Node*> children);
  NodeFacts* remake(const Node* node, const Type* type, Nodes children);
  void deepen(NodeFacts& node, uint32_t below);
  NodeFacts* literal(TypeKind kind, Range range, int64_t integer);
  const Node* float_literal(Range range, double real);
  const Node* variable_node(const Variable* variable, Range range);
  const Node* member_node(const Node* value, size_t index, Range range);
  const Node* with_node(const Node* value, size_t index, const Node* member, Range range);
  const Node* binary_node(Operator op, const Type* type, const Node* left, const Node* right, Range range);
  const Node* assign_node(const Node* place, const Node* value, Range range, Operator op = Operator::None);
  const Node* block_node(const Type* type, Range range, Nodes statements);
  const Node* builtin_node(Builtin builtin, const Type* type, Range range, Nodes arguments);
  const Node* zero_of(const Type* type, Range range);
  const Node* keep_in_local(const Node* value, std::vector<const Node*>& statements);
  std::span<const Node*> node_array(size_t count);
  uint32_t atom_number(Name name);
  bool spend(size_t steps, Range range);

  // reports.cpp
  const Node* error(Code code, Range range, std::string message, Hint hint = {});
  void warning(Code code, Range range, std::string message, Hint hint = {});
  void add_note(Range range, std::string_view note);
  const Node* not_in_lanes(Range range, std::string_view what, std::string hint = {});
  const Node* faulty(Range range);
  const Node* wait(Range range);
  void give_up(Range range, std::string message, std::string hint);
  void break_piece(CodePiece& piece);
  void need(CodePiece& piece);
  void show_reports();
  bool hints_wanted() const;
  bool follows_from_damage(Code code, Range range) const;

  // definitions.cpp
  void learn_tables();
  void define_all(const ParsedFile& file);
  void define(Sort sort, const Syntax& item, const Syntax& named, const ParsedFile& file);
  Definition* find(Sort sort, Name name, Range used_at, const Definition* excluded = nullptr);
  bool is_visible(const Definition& definition) const;
  bool is_hidden(const Definition& definition) const;
  Hint hint_for_unknown(Sort sort, const Syntax& named);
  Hint hint_for_import(Sort sort, Name name) const;
  void suggest_definitions(Sort sort, Suggester& suggester) const;
  bool has_sound_members(Syntaxes members, std::string_view what);

  // types.cpp
  const Type* resolve_type(const Syntax& syntax);
  const Type* resolve_value_type(const Syntax& syntax);
  const Type* find_type(Name name, Range range);
  const Type* type_of(Definition& definition);
  void add_members(TypeFacts& type, const Syntax& syntax);
  void add_variants(TypeFacts& type, const Syntax& syntax);
  const Type* within_bounds(const Type* type, Range range);
  const Type* usable_here(const Type* type, Range range);
  const Type* element_of(const Node* array);
  void learn_element(const Node* array, const Node* item);
  const Type* settled(const Type* type);

  // module.cpp
  Context context_for(CodePiece& piece);
  void check_script_candidates();
  bool check_unreached_functions(Subject subject);
  void check_struct_defaults(const Definition& definition);
  bool has_script_entry() const;
  bool only_assigns() const;
  bool is_wreck(const Syntax& item) const;
  const Node* check_top_level();
  const Node* declare_module_variable(const Syntax& syntax, Definition& definition);
  void check_effects(const Reach& reach);
  const Module* assemble(Subject subject, bool has_script, bool lends);

  // functions.cpp
  CheckedFunction& function_in(Definition& definition, Dialect dialect);
  void check_heading(CheckedFunction& checked);
  void check_function(CheckedFunction& checked);
  void check_once(CheckedFunction& checked, bool infers);
  const Node* check_function_body(CheckedFunction& checked, bool infers);
  const Node* infer_result(Function& function, const Syntax& block);
  const Node* give_result(const Node* body, const Function& function);
  void check_until_settled();
  const Node* call_checked(CheckedFunction& callee, Nodes arguments, Range range);
  const Node* check_return(const Syntax& syntax);

  // calls.cpp
  const Node* check_call(const Syntax& syntax);
  const Node* call_by_name(const Syntax& call, Nodes arguments);
  const Node* call_function(Definition& definition, Nodes arguments, Range range);
  Overload* overloads_of(Name name);
  const Node* call_builtin(Name name, Nodes arguments, Range range, const Syntax* call);
  const Node* call_row(const Overload& overload, Nodes arguments, Range range);
  const Node* refuse_call(const Syntax& call, Nodes arguments);
  int cost_of_call(const Overload& overload, Nodes arguments);
  void resolve_overload(Overload& overload);
  std::string signature_of(const Overload& overload, Name name) const;

  // intrinsics.cpp
  const Node* call_intrinsic(Name name, Nodes arguments, Range range);
  const Node* check_typed_array_new(const Syntax& syntax);
  const Node* convert_on_request(Name name, const Node* value, Range range);
  const Node* call_by_heading(const Node* glyphs, Range range);
  const Node* constant_called(Name name, Range range);

  // conversions.cpp
  int conversion_cost(const Node* value, const Type* to);
  int cost_of_parts(const Node* value, const Type* to);
  const Node* convert(const Node* value, const Type* to, std::string_view purpose = {});
  const Node* convert_parts(const Node* value, const Type* to, std::string_view purpose);
  const Node* convert_number(const Node* value, const Type* to, std::string_view purpose);
  const Node* refuse_conversion(const Node* value, const Type* to, std::string_view purpose);
  Hint hint_for_truncation(const Node* value, std::string_view purpose) const;
  Hint hint_for_pair(const Node* value) const;
  std::optional<int64_t> literal_as(const Node* value, TypeKind kind) const;
  const Type* common_type(Nodes values);

  // expressions.cpp
  const Node* check(const Syntax& syntax, Use use);
  const Node* check_form(const Syntax& syntax, Use use);
  const Node* check_value(const Syntax& syntax);
  const Node* refuse_void(const Node* value);
  const Node* check_as(const Syntax& syntax, TypeKind kind, std::string_view purpose = {});
  std::span<const Node*> check_values(Syntaxes values);
  const Node* check_int(const Syntax& syntax);
  const Node* check_string(const Syntax& syntax);
  const Node* check_interpolation(const Syntax& syntax);
  const Node* check_unary(const Syntax& syntax);
  const Node* check_logic(const Syntax& syntax);
  const Node* apply(Operator op, const Node* left, const Node* right, Range range);
  const Type* operand_type(Operator op, const Node* left, const Node* right);
  const Node* as_operand(const Node* value, const Type* type);

  // aggregates.cpp
  const Node* check_list(const Syntax& syntax);
  const Node* check_tuple(const Syntax& syntax);
  const Node* check_struct_literal(const Syntax& syntax);
  const Node* default_of(const Type* structure, size_t member, Range range);
  const Node* check_with(const Syntax& syntax);
  const Node* check_member(const Syntax& syntax);
  const Node* check_variant(const Type* enumeration, const Syntax& syntax, Syntaxes payload);
  bool has_payload_of(const Variant& variant, size_t count, Range range);
  const Node* index_into(const Node* items, const Node* index, Range range);
  const Type* enum_named_by(const Syntax& syntax);
  std::optional<size_t> find_member(const Type* type, const Syntax& named);
  std::optional<size_t> find_variant(const Type* enumeration, const Syntax& named);

  // variables.cpp
  Binding* binding_of(Name name) const;
  Binding* bind(Name name, VariableFacts* variable);
  void unbind_to(size_t mark);
  void unbind(Binding* binding);
  VariableFacts* new_variable(Name name, const Type* type, Storage storage, Range range);
  VariableFacts* new_local(Name name, const Type* type, Range range);
  const Node* check_identifier(const Syntax& syntax);
  const Node* check_module_name(const Syntax& syntax);
  const Node* refuse_name(const Syntax& syntax);
  Hint hint_for_name(const Syntax& syntax) const;
  std::string hint_for_file_local(Name name) const;

  // assignments.cpp
  const Node* check_assign(const Syntax& syntax);
  const Node* assign_several(const Syntax& syntax);
  const Node* assign_to(const Syntax& target, const Node* value, const Syntax& statement);
  const Node* assign_local(const Syntax& target, const Node* value, const Syntax& statement);
  const Node* update(const Node* place, Operator op, const Node* operand, Range range);
  const Node* store(const Node* place, const Node* value, Range range);
  const Node* convert_for_place(const Node* place, const Node* value);
  const Node* check_place(const Syntax& syntax);
  const Node* evaluate_once(const Node* place, std::vector<const Node*>& statements);
  bool note_write(const Node* place);

  // lifetimes.cpp
  static Lifetime lifetime_of(const Node* value);
  void check_outlives(const Variable& variable, const Node* value);

  // control.cpp
  const Node* check_block(const Syntax& syntax, Use use);
  const Node* check_statement(const Syntax& syntax);
  const Node* check_if(const Syntax& syntax, Use use);
  const Type* unify_arms(std::span<const Node*> arms, Use use);
  const Node* chain_arms(Nodes conditions, Nodes arms, const Type* type, Range range);
  const Node* check_while(const Syntax& syntax);
  const Node* check_for(const Syntax& syntax);
  const Node* check_jump(const Syntax& syntax);

  // cases.cpp
  struct Match;
  const Node* check_case(const Syntax& syntax, Use use);
  void match_pattern(const Syntax& pattern, const Node* value, Match& match);
  void match_variant(const Syntax& pattern, const Node* value, Match& match);
  void require(const Node* test, Match& match);

  // effects.cpp
  EffectRecord& effect_of(Definition& definition);
  void check_effect_heading(EffectRecord& record);
  void check_variant_heading(EffectRecord& record);
  void check_effect_body(EffectRecord& record);
  const Type* parameter_type(const Type* type, Range range);
  const Node* convert_for_parameter(const Variable* parameter, const Node* value);
  EffectRecord* find_effect(const Syntax& call, const Definition* excluded = nullptr);
  void check_effect_arguments(const Syntax& call, const EffectRecord& callee,
                              std::span<const Node*> arguments, Started* started);
  const Node* check_start(const Syntax& syntax);
  uint32_t follow_starts(EffectRecord& record, uint32_t depth);

  // scopes.cpp
  void check_scope(OpenScope& open, const Syntax& block);
  void set_constant_fields(OpenScope& open, const Syntax& block);
  std::optional<Field> constant_field_set_by(const Syntax& statement) const;
  const Node* check_setup(OpenScope& open, const Syntax& block);
  Trigger check_trigger(OpenScope& open, const Syntax& syntax);
  const Scope* check_inner_scope(OpenScope& inner, ScopeKind kind, const Syntax& syntax);
  void report_unread(const OpenScope& open);
  Hint hint_for_unread(const Variable& variable);
  const Node* check_effect_statement(const Syntax& syntax);
  const Node* check_emitter(const Syntax& syntax);
  const Node* check_shared(const Syntax& syntax);

  // fields.cpp
  std::optional<Field> field_of(ScopeKind kind, Name name) const;
  Binding* binding_in(const OpenScope& scope, Name name) const;
  const Node* name_in_effect(const Syntax& syntax);
  const Node* field_node(const OpenScope& scope, Field field, Range range);
  const Node* capture(OpenScope& emitter, const Node* value);
  std::optional<ScopePath> scope_named_by(const Syntax& syntax, Name member);
  const Node* member_of_scope(ScopePath path, const Syntax& syntax);
  const Node* check_bounds(const Syntax& syntax);
  const Node* refuse_field_set_to_itself(const Syntax& syntax);
  const Node* refuse_choice_without_colon(const Syntax& syntax);
  const Node* assign_in_effect(const Syntax& target, const Node* value, const Syntax& statement);
  VariableFacts* new_scope_variable(const Syntax& named, const Type* type, Storage storage);
  bool note_field_write(const Node* place);
  bool note_write_in_lanes(const Node* place);
  const Node* note_read(const Node* node);
  bool is_being_written(const Syntax& syntax) const;
  void check_choice(Field field, const Node* value);
  Hint hint_for_outer_field(const Syntax& syntax) const;
  static Hint hint_for_synonym(ScopeKind kind, std::string_view name, Range range);
  static void suggest_fields(ScopeKind kind, Suggester& suggester);
  const Type* storable(const Type* type, Range range);

  // groups.cpp
  bool names_group(const Syntax& syntax) const;
  std::optional<Field> field_in_group(ScopeKind kind, Name group, Name member) const;
  const Node* check_grouped_field(const Syntax& syntax);
  const Node* refuse_grouped_field(const OpenScope& scope, const Syntax& syntax);
  bool set_group_constant(OpenScope& open, const Syntax& statement);
  std::string hint_for_group(ScopeKind kind, Name group) const;
  std::string hint_for_hidden_group(const Syntax& member) const;
  static std::string hint_for_member_of_group(ScopeKind kind, std::string_view member);

  // images.cpp
  void apply_group_constants(OpenScope& open);
  void name_image(Image& image, const GroupConstant& constant);
  std::pair<int32_t, int32_t> whole_pair(const GroupConstant& constant, int32_t least, int32_t most);

  // constants.cpp
  void define_constants(const ParsedFile& file);
  void note_changes(const Syntax& syntax, const ParsedFile& file);
  Definition* constant_in(const ParsedFile& file, Name name) const;
  bool sees_constant(Name name) const;
  const Node* read_constant(const Syntax& syntax);
  const Node* value_of_constant(Definition& constant);
  const Node* varying_part_of(const Node* value, bool sets_its_locals = false);
  CodePiece& check_constant(Definition& constant);
  void set_constants_aside();
  bool is_script_statement(const Syntax& item, const ParsedFile& file) const;

  // effect_advice.cpp
  void advise_on_scope(const OpenScope& open);
  void advise_on_groups(const OpenScope& particle);
  void advise_on_division(const Node* value);
  bool takes_remainder_of(const Node* division);
  void advise_on_amounts(const Scope& emitter);
  void advise_on_read(const OpenScope& owner, const Node* read);

  // call_advice.cpp
  void advise_on_call(const Overload& callee, Name name, Nodes arguments, Range range);
  void advise_on_rgb(Nodes channels, Range range);
  void advise_on_hsv(Nodes parts);
  void advise_on_key(const Node* key);
  void advise_on_mouse_button(const Node* button);

  // hook_advice.cpp
  void advise_on_hooks();

  std::string_view text_of(Range range) const {
    return diagnostics_.file_text(range.file).substr(range.begin, range.end - range.begin);
  }
  Meanings& meanings(Name name) { return meanings_[static_cast<size_t>(name)]; }
  const Meanings& meanings(Name name) const { return meanings_[static_cast<size_t>(name)]; }
  bool in_lanes() const { return here_.piece->dialect == Dialect::Effect; }
  Range name_range(const Syntax& syntax) const {
    return {syntax.range.file, syntax.name_at,
            syntax.name_at + static_cast<uint32_t>(names_[syntax.name].size())};
  }

  void mention(const Syntax& named, Meaning meaning) {
    if (trace_ != nullptr)
      trace_->mentions.push_back({name_range(named), meaning, is_being_written(named), here_.piece});
  }
  void mention(Range range, Meaning meaning, bool writes = false) {
    if (trace_ != nullptr) trace_->mentions.push_back({range, meaning, writes, here_.piece});
  }
  void note_access(const Syntax& before_dot, Receiver receiver) {
    if (trace_ != nullptr) trace_->accesses.push_back({before_dot.range, receiver, here_.piece});
  }
  void note_swatch(Range range, std::optional<int64_t> color) {
    if (trace_ != nullptr) trace_->swatches.push_back({range, color, here_.piece});
  }

  std::span<const ParsedFile* const> files_;
  const Damage& damage_;
  Trace* trace_;
  const uint32_t most_depth_;
  Names& names_;
  Arena& tree_;
  Arena& scratch_;
  Diagnostics& diagnostics_;
  TypeTable types_;

  std::vector<Meanings> meanings_;  // By name.
  std::vector<Binding*> bound_;     // In the order bound.
  std::vector<Definition*> definitions_;
  std::vector<std::string_view> atoms_;
  std::deque<CheckedFunction> functions_;
  std::deque<EffectRecord> effects_;
  std::vector<CheckedFunction*> queued_;
  std::vector<Report> shown_;
  CodePiece declarations_;
  CheckedFunction top_level_;
  Context here_;
  std::string_view truncation_hint_;  // Replaces the usual one while it is set.

  std::map<const Function*, const Node*> varying_parts_;
  // The text of both operands of each `%`, by the file-level definition that it is in.
  std::map<const Syntax*, std::set<std::pair<std::string_view, std::string_view>>> remainders_;

  uint32_t namespaces_ = 0;
  uint32_t recursion_ = 0;
  uint32_t variants_underway_ = 0;
  size_t steps_ = 0;
  size_t errors_ = 0;
  size_t discoveries_ = 0;  // Types that became known; while it grows, checking again is worthwhile.
  bool checking_prelude_ = false;
  bool users_constant_was_read_ = false;
  bool rounds_down_ = false;  // The arguments of `floor` are being converted.
  bool arrays_closed_ = false;
  bool last_chance_ = false;  // Nothing more will become known.
  bool gave_up_ = false;
  bool last_was_dropped_ = false;
};

}  // namespace mote::lang
