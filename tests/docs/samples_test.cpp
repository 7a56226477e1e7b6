// Runs the samples of README.md and docs/*.md, each page in order in a folder of its own:
//   ```mote        a whole file, which must compile without a warning and run;
//   ```sh          each line that starts with `mote` or `./run` must succeed;
//   ```LANG output what the sample before it prints, which may be a fault;
//   ```LANG NAME   is also saved as NAME, for the samples after it. So is a file whose first line is `#
//   NAME.mote`.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "support/terminal_process.h"
#include "support/tool.h"

namespace mote::testing_support {
namespace {

namespace fs = std::filesystem;

struct Sample {
  int line = 0;
  std::string language;
  std::string file;
  std::string text;
};

std::vector<std::string> pages() {
  std::vector<std::string> names{"README.md"};
  for (const fs::directory_entry& entry : fs::directory_iterator(MOTE_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") names.push_back("docs/" + entry.path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<Sample> samples_of(const std::string& page) {
  std::vector<Sample> samples;
  size_t indent = std::string::npos;  // Of the open fence.
  int number = 0;
  for (const std::string& line : split(page, '\n')) {
    ++number;
    const size_t start = line.find_first_not_of(' ');
    const bool fence = start != std::string::npos && line.compare(start, 3, "```") == 0;
    if (fence && indent == std::string::npos) {
      std::vector<std::string> words = split(line.substr(start + 3), ' ');
      words.resize(2);
      samples.push_back({number, words[0], words[1], ""});
      indent = start;
    } else if (fence) {
      indent = std::string::npos;
    } else if (indent != std::string::npos) {
      Sample& sample = samples.back();
      const std::string text = line.substr(std::min(indent, line.size()));
      const bool names_file = text.starts_with("# ") && text.ends_with(".mote") && text.rfind(' ') == 1;
      if (sample.text.empty() && names_file) sample.file = text.substr(2);
      sample.text += text + "\n";
    }
  }
  return samples;
}

class Page : public testing::TestWithParam<std::string> {
 protected:
  Page() {
    for (const std::string name : {"examples", "effects"}) {
      fs::copy(MOTE_SOURCE_DIR "/" + name, folder_.path(name), fs::copy_options::recursive);
    }
    // The real ./run builds first; here the command is built already.
    const std::string run =
        folder_.write("run", "#!/bin/sh\n[ $# -gt 0 ] || set -- play\nexec mote \"$@\"\n");
    fs::permissions(run, fs::perms::owner_all);
  }

  void run_source(const Sample& sample) const {
    const std::string file = sample.file.empty() ? "sample.mote" : sample.file;
    folder_.write(file, sample.text);
    const Outcome listed = run_tool(folder_, "list " + file);
    ASSERT_EQ(listed.err, "");
    for (const std::string& line : split(listed.out, '\n')) {
      const Outcome played =
          run_tool(folder_, "bench " + file + ":" + split(line, ' ')[0] + " --ticks 120 --map dungeon");
      EXPECT_EQ(played.status, 0);
      EXPECT_EQ(played.err, "");
    }
    // Only a host can run a script that calls out to one.
    if (holds(sample.text, "extern fn")) return;
    const Outcome ran = run_tool(folder_, "run " + file + " --ticks 120");
    EXPECT_TRUE(ran.status == 0 || holds(ran.err, "there is no script")) << ran.err;
  }

  std::string output_of(const Sample& sample) const {
    const Outcome outcome =
        run_process(shell(sample.language == "sh" ? sample.text : "mote run " + sample.file));
    return outcome.out + outcome.err;
  }

  void run_commands(std::string text) const {
    for (size_t at = 0; (at = text.find("\\\n", at)) != std::string::npos;) text.erase(at, 2);
    for (const std::string& line : split(text, '\n')) {
      const std::vector<std::string> words = split(line, ' ');
      if (words.empty() || (words[0] != "mote" && words[0] != "./run")) continue;
      if (line.starts_with("./run web")) continue;  // It needs Emscripten: scripts/check-playground runs it.
      SCOPED_TRACE(line);
      lend_recordings(words);
      const bool bare = words.size() == 1 || words[1].empty() || words[1] == "#";
      const bool plays = (bare ? words[0] == "./run" : words[1] == "play") && !holds(line, "--help");
      plays ? play(line) : expect_success(line);
    }
  }

 private:
  Command shell(const std::string& line) const {
    const std::string path = "PATH=" + fs::path(MOTE_TOOL).parent_path().string() + ":/usr/bin:/bin";
    return {{"sh", "-c", line}, folder_.path(), {path, "SDL_VIDEODRIVER=dummy"}};
  }

  void expect_success(const std::string& line) const {
    const Outcome outcome = run_process(shell(line));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_FALSE(holds(outcome.err, "error:")) << outcome.err;
  }

  void play(const std::string& line) const {
    if (holds(line, "--window")) return expect_success(line.substr(0, line.find(" #")) + " --ticks 2");
    TerminalProcess terminal(shell(line));
    ASSERT_TRUE(terminal.wait_for("q quit")) << terminal.screen().text();
    terminal.type("q");
    EXPECT_EQ(terminal.wait_for_exit(), 0);
  }

  // Recordings are made by games, so the one that the tests keep stands in for any that a page names.
  void lend_recordings(const std::vector<std::string>& words) const {
    for (const std::string& word : words) {
      if (!word.ends_with(".moterec")) continue;
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(MOTE_SOURCE_DIR "/tests")) {
        if (entry.path().extension() == ".moterec") folder_.write(word, read_text(entry.path()));
      }
    }
  }

 protected:
  TempFolder folder_;
};

TEST_P(Page, LinksLeadToFiles) {
  const fs::path path = fs::path(MOTE_SOURCE_DIR) / GetParam();
  const std::string page = read_text(path.string());
  for (const std::string_view opening : {"](", "src=\""}) {
    for (size_t at = page.find(opening); at != std::string::npos; at = page.find(opening, at)) {
      at += opening.size();
      const std::string target = page.substr(at, page.find_first_of(")\"#", at) - at);
      const bool is_code = target.find(' ') != std::string::npos;
      EXPECT_TRUE(is_code || target.starts_with("https:") || fs::exists(path.parent_path() / target))
          << target;
    }
  }
}

TEST_P(Page, SamplesRun) {
  const std::string page = read_text(MOTE_SOURCE_DIR "/" + GetParam());
  ASSERT_NE(page, "");
  const std::vector<Sample> samples = samples_of(page);
  for (size_t i = 0; i < samples.size(); ++i) {
    const Sample& sample = samples[i];
    SCOPED_TRACE(GetParam() + ":" + std::to_string(sample.line));
    if (!sample.file.empty()) folder_.write(sample.file, sample.text);
    if (i + 1 < samples.size() && samples[i + 1].file == "output") {
      EXPECT_EQ(output_of(sample), samples[++i].text);
    } else if (sample.language == "mote") {
      run_source(sample);
    } else if (sample.language == "sh") {
      run_commands(sample.text);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()),
                         [](const testing::TestParamInfo<std::string>& page) {
                           std::string name = fs::path(page.param).stem();
                           std::replace(name.begin(), name.end(), '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace mote::testing_support
