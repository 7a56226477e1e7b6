#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/tool.h"

namespace mote::testing_support {

using Json = nlohmann::json;

// Each test has a folder of its own, with the two example effects in it.
class Cli : public testing::Test {
 protected:
  Cli() {
    for (const std::string name : {"blast.mote", "fountain.mote"}) {
      folder.write(name, read_text(MOTE_SOURCE_DIR "/examples/" + name));
    }
  }

  Outcome mote(const std::string& words) const { return run_tool(folder, words); }

  static std::vector<Json> json_lines(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<Json> lines;
    for (const std::string& line : split(outcome.out, '\n')) lines.push_back(Json::parse(line));
    return lines;
  }
  std::vector<Json> trace(const std::string& words) const { return json_lines(mote("trace " + words)); }
  Json bench(const std::string& words) const { return json_lines(mote("bench " + words)).at(0); }

  void expect_refusal(const std::string& words, int status, const std::string& message) const {
    const Outcome outcome = mote(words);
    EXPECT_EQ(outcome.status, status) << words << "\n" << outcome.err;
    EXPECT_TRUE(holds(outcome.err, message)) << words << "\n" << outcome.err << "should hold: " << message;
    EXPECT_EQ(outcome.out, "") << words;
  }

  // Writes an effect of one emitter and one particle.
  void write_effect(const std::string& name, const std::string& emitter, const std::string& particle,
                    const std::string& parameters = "") const {
    folder.write(name + ".mote", "effect " + name + "(" + parameters + ") do\nemitter do\n" + emitter +
                                     "\nparticle do\n" + particle + "\nend\nend\nend\n");
  }

  TempFolder folder;
};

}  // namespace mote::testing_support
