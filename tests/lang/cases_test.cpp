// Runs each file in cases/. A comment on a line says what must come of that line:
//   # error: WORDS     # warning: WORDS     # note: WORDS     part of the message, or of "MESSAGE; HINT"
//   # tree: (= x 1)    the checked statement, as spell() writes it
// Nothing else may be reported.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/random.h"
#include "lang/checked.h"

namespace mote::lang::testing {
namespace {

const std::string kCases = MOTE_SOURCE_DIR "/tests/lang/cases/";

std::string read_case(const std::string& name) {
  const std::ifstream file(kCases + name, std::ios::binary);
  std::stringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kCases)) {
    if (entry.is_regular_file()) names.push_back(entry.path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

// By line.
std::map<uint32_t, std::string> comments_after(const std::string& marker, const std::string& text) {
  std::map<uint32_t, std::string> found;
  std::istringstream lines(text);
  uint32_t number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (const size_t at = line.find(marker); at != std::string::npos)
      found[number] = line.substr(at + marker.size());
  }
  return found;
}

void expect_diagnostics(const Checked& checked, Severity severity, std::map<uint32_t, std::string> wanted) {
  for (const Diagnostic& diagnostic : checked.diagnostics.all()) {
    if (diagnostic.severity != severity) continue;
    EXPECT_EQ(diagnostic.code == Code::None, severity == Severity::Note) << diagnostic.message;
    const auto words = wanted.find(diagnostic.line);
    if (words != wanted.end() &&
        (diagnostic.message + "; " + diagnostic.hint).find(words->second) != std::string::npos) {
      wanted.erase(words);
    } else {
      ADD_FAILURE() << "not expected:\n" << format_diagnostic(diagnostic);
    }
  }
  for (const auto& [line, words] : wanted) ADD_FAILURE() << "line " << line << " did not give: " << words;
}

class LanguageCase : public ::testing::TestWithParam<std::string> {};

TEST_P(LanguageCase, GivesWhatItsCommentsSay) {
  const std::string text = read_case(GetParam());
  const Checked checked(text);
  expect_diagnostics(checked, Severity::Error, comments_after("# error: ", text));
  expect_diagnostics(checked, Severity::Warning, comments_after("# warning: ", text));
  expect_diagnostics(checked, Severity::Note, comments_after("# note: ", text));
  EXPECT_EQ(checked.module == nullptr, checked.diagnostics.failed());
  for (const auto& [line, tree] : comments_after("# tree: ", text)) {
    const auto found = checked.statements.find(line);
    EXPECT_EQ(found == checked.statements.end() ? "no statement" : spell(found->second), tree)
        << "line " << line;
  }
}

INSTANTIATE_TEST_SUITE_P(Files, LanguageCase, ::testing::ValuesIn(case_names()),
                         [](const auto& file) { return file.param.substr(0, file.param.find('.')); });

// Cuts, repeats or swaps words of the cases. Whatever comes of that is an error or a sound tree.
TEST(DamagedSource, GivesAnErrorOrASoundTree) {
  uint32_t draws = 0;
  const auto below = [&](size_t limit) { return derive(7, draws++) % limit; };
  size_t accepted = 0;
  for (const std::string& name : case_names()) {
    const std::string original = read_case(name);
    const auto word_in = [&](const std::string& text) {
      const size_t begin = text.rfind(' ', below(text.size())) + 1;
      return std::pair(begin, std::min(text.find_first_of(" \n", begin), text.size()) - begin);
    };
    for (int attempt = 0; attempt < 25; ++attempt) {
      std::string text = original;
      const auto [from, length] = word_in(text);
      const std::string word = attempt % 4 == 0 ? "" : text.substr(from, length);
      const auto [to, replaced] = word_in(text);
      text.replace(to, attempt % 4 == 1 ? 0 : replaced, word);
      SCOPED_TRACE(text);
      const Checked checked(text);
      ASSERT_EQ(checked.module == nullptr, checked.diagnostics.failed());
      accepted += checked.module != nullptr ? 1 : 0;
    }
  }
  EXPECT_GT(accepted, 20U);
}

}  // namespace
}  // namespace mote::lang::testing
