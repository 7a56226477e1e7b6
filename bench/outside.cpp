#include "outside.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace mote::bench {
namespace {

bool is_installed(const std::string& program) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access(folder.append("/").append(program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

class OtherProgram final : public Contender {
 public:
  explicit OtherProgram(std::vector<std::string> words) : name_(words[0]) {
    std::array<int, 2> to{};
    std::array<int, 2> from{};
    if (pipe2(to.data(), O_CLOEXEC) != 0 || pipe2(from.data(), O_CLOEXEC) != 0)
      throw std::runtime_error("no pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, to[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, from[1], STDOUT_FILENO);
    std::vector<char*> arguments(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    const int error = posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(to[0]);
    close(from[1]);
    if (error != 0) throw std::runtime_error("cannot start " + name_);
    requests_ = fdopen(to[1], "w");
    answers_ = fdopen(from[0], "r");
  }

  ~OtherProgram() override {
    std::fclose(requests_);
    std::fclose(answers_);
    waitpid(process_, nullptr, 0);
  }
  OtherProgram(const OtherProgram&) = delete;
  OtherProgram& operator=(const OtherProgram&) = delete;

  Lap run(int ticks) override {
    const std::array<double, 3> answer = ask("run " + std::to_string(ticks));
    return {answer[0], answer[1]};
  }

  Census census() override {
    const std::array<double, 3> answer = ask("census");
    return {answer[0], answer[1], answer[2]};
  }

 private:
  std::array<double, 3> ask(const std::string& request) {
    std::fprintf(requests_, "%s\n", request.c_str());
    std::fflush(requests_);
    std::array<char, 256> line{};
    // Other lines are the program's own chatter.
    do {
      if (std::fgets(line.data(), line.size(), answers_) == nullptr)
        throw std::runtime_error(name_ + " gave no answer");
    } while (line[0] != '=');
    std::array<double, 3> numbers{};
    char* next = line.data() + 1;
    for (double& number : numbers) number = std::strtod(next, &next);
    return numbers;
  }

  std::string name_;
  pid_t process_ = 0;
  std::FILE* requests_ = nullptr;
  std::FILE* answers_ = nullptr;
};

}  // namespace

Entrant lua_peer(const std::string& interpreter, const std::string& workload, int size) {
  std::vector<std::string> words;
  std::istringstream given(interpreter);
  for (std::string word; given >> word;) words.push_back(word);
  if (!is_installed(words[0])) return nullptr;
  words.insert(words.end(), {MOTE_SOURCE_DIR "/bench/lua/main.lua", workload, std::to_string(size)});
  return std::make_unique<OtherProgram>(std::move(words));
}

Entrant love_fountain(int alive) {
  if (!is_installed("love") || !is_installed("xvfb-run")) return nullptr;
  const std::string game = MOTE_SOURCE_DIR "/bench/love";
  return std::make_unique<OtherProgram>(
      std::vector<std::string>{"xvfb-run", "-a", "love", game, std::to_string(alive)});
}

}  // namespace mote::bench
