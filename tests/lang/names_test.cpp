// New names never capture, and file-level constants leave scripts as they were.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "lang/checked.h"
#include "lang/first_functions.h"
#include "lang/syntax/loader.h"

namespace mote::lang::testing {
namespace {

// The names of the public definitions in the prelude or the library, once for each.
std::multiset<std::string> defined_in(FileKind kind, std::initializer_list<Form> forms) {
  const Source none;
  const Limits limits;
  Names names;
  Arena arena;
  Diagnostics diagnostics;
  Loader loader(none, limits, names, arena, arena, diagnostics);
  loader.load_prelude();
  loader.load_library();
  std::multiset<std::string> found;
  for (const ParsedFile* file : loader.files()) {
    for (const Syntax* item : file->items) {
      if (file->kind == kind && !item->is_private && std::ranges::count(forms, item->form) > 0)
        found.emplace(names[item->form == Form::Assign ? (*item)[0].name : item->name]);
    }
  }
  return found;
}

std::multiset<std::string> built_in_functions() {
  std::multiset<std::string> names = defined_in(FileKind::Prelude, {Form::Function});
  for (const BuiltinRow& builtin : kBuiltins) names.emplace(builtin.name);
  return names;
}

TEST(NewNames, FieldsComeOnlyInGroups) {
  EXPECT_EQ(std::ranges::count_if(kFields, [](const FieldRow& field) { return group_of(field).empty(); }),
            52);
  EXPECT_EQ(kKnownAtoms.size(), 20U);
}

TEST(NewNames, TheFirstFunctionsGetNoMoreOverloads) {
  EXPECT_EQ(std::ranges::count_if(built_in_functions(), is_first_function), 206);
}

TEST(NewNames, ThePreludeHidesNoRow) {
  const auto prelude = defined_in(FileKind::Prelude, {Form::Function});
  for (const BuiltinRow& builtin : kBuiltins)
    EXPECT_FALSE(prelude.contains(std::string(builtin.name))) << builtin.name;
}

TEST(NewNames, TheLibraryHidesNoBuiltInAndDefinesNothingTwice) {
  const auto built_in = built_in_functions();
  for (const std::string& name : defined_in(FileKind::Library, {Form::Function}))
    EXPECT_FALSE(built_in.contains(name) || is_first_function(name)) << name;
  const auto values = defined_in(FileKind::Library, {Form::Assign, Form::Enum});
  for (const FieldRow& field : kFields)
    EXPECT_FALSE(values.contains(std::string(group_of(field)))) << field.name;

  for (const auto& names :
       {defined_in(FileKind::Library, {Form::Function}), defined_in(FileKind::Library, {Form::Assign}),
        defined_in(FileKind::Library, {Form::Effect, Form::Variant}),
        defined_in(FileKind::Library, {Form::Struct, Form::Enum})}) {
    for (const std::string& name : names) EXPECT_EQ(names.count(name), 1U) << name;
  }
}

TEST(NewNames, AUsersImportWinsOverTheLibraryInEitherOrder) {
  const std::array library{EmbeddedFile{
      "new.mote",
      "k = 1\ndef f() :: int do 1 end\ndefstruct S do a :: int end\neffect shine(theirs = 1) do end"}};
  const auto read = [](const std::string& path, std::string& /*why_not*/) -> std::optional<std::string> {
    if (path != "mine.mote") return std::nullopt;
    return "k = 2.0\ndef f() :: float do 2.0 end\ndefstruct S do b :: float end\neffect shine(mine = 1) do "
           "end";
  };
  for (const std::string imports : {"import \"std\"; import \"mine\"", "import \"mine\"; import \"std\""}) {
    const std::string text = imports + "\neffect e do\n_x = k + f() + S{}.b\nstart shine(mine: 2)\nend";
    const Checked checked(Source{"fx.mote", text, read, {.library = library}});
    ASSERT_EQ(checked.output(), "");
    EXPECT_EQ(spell(checked.statements.at(3)), "(= _x (+ (+ 2f (f:float)) (.0 (S 0f))))");
  }
}

TEST(Constants, ThoseThatEffectsReadMakeNoScript) {
  const Files files{{"palette.mote", "hot = 0xff0000\nspare :: glyphs = \"ab\"\nlong = seconds(2)"}};
  const Checked checked("import \"palette\"\neffect e do emitter do particle do bg = hot end end end", files);
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(checked.module->top_level, nullptr);

  const Checked alone(files.at("palette.mote"));
  ASSERT_EQ(alone.output(), "");
  EXPECT_EQ(alone.module->top_level, nullptr);
}

TEST(Constants, TheLibrarysMakeNoScript) {
  const std::array library{EmbeddedFile{"a.mote", "k = 1\neffect e(n = k) do end"}};
  const Checked checked(Source{.text = "import \"std\"", .standard = {.library = library}});
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(checked.module->top_level, nullptr);
}

TEST(Constants, AScriptKeepsTheAssignmentsThatItUses) {
  const Checked checked("a = [1]\nb = a[0] + 1\nc = 3\nprint(b)\neffect e(n = b + c) do end");
  ASSERT_EQ(checked.output(), "");
  EXPECT_EQ(spell(checked.module->top_level->body),
            "(do (= a ([]int 1)) (= b (+ (index a 0) 1)) (print:void b))");
  EXPECT_NE(Checked("x = 1\neffect e do end").module->top_level, nullptr);
}

TEST(Constants, LeaveRandomNumbersAlone) {
  for (const std::string value : {"1.0", "sqrt(abs(1.0))"}) {
    const Checked checked("k = " + value + "\neffect e do\n_x = k + rand()\nend");
    EXPECT_EQ(checked.statements.at(3)->children[1]->children[1]->site, 1U);
  }
}

TEST(Constants, ACycleOrAnExplosionIsRefused) {
  EXPECT_NE(Checked("a = b\nb = a\neffect e(n = a) do end").output().find("depends on itself"),
            std::string::npos);
  std::string text = "a0 = 1\n";
  for (int i = 1; i <= 40; ++i)
    text +=
        join({"a", std::to_string(i), " = a", std::to_string(i - 1), " + a", std::to_string(i - 1), "\n"});
  EXPECT_NE(Checked(text + "effect e(n = a40) do end").output().find("too large to check"),
            std::string::npos);
}

}  // namespace
}  // namespace mote::lang::testing
