#include "support/process.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "support/temp_folder.h"

namespace mote::testing_support {

void become(const Command& command) {
  constexpr unsigned kMostSeconds = 120;
  constexpr int kCannotRun = 127;
  for (const std::string& entry : command.environment) {
    const size_t equals = entry.find('=');
    if (equals == std::string::npos) {
      unsetenv(entry.c_str());
    } else {
      setenv(entry.substr(0, equals).c_str(), entry.substr(equals + 1).c_str(), 1);
    }
  }
  // Whatever started the tests may have ignored these, and that is inherited.
  for (const int signal : {SIGINT, SIGQUIT, SIGTSTP, SIGPIPE, SIGHUP}) std::signal(signal, SIG_DFL);
  std::vector<std::string> arguments = command.arguments;
  std::vector<char*> argv(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();
  alarm(kMostSeconds);
  if (command.folder.empty() || chdir(command.folder.c_str()) == 0) execvp(argv[0], argv.data());
  _exit(kCannotRun);
}

int shell_status(int wait_status) {
  return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

Outcome run_process(const Command& command) {
  const TempFolder streams;
  const pid_t child = fork();
  if (child == 0) {
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(creat(streams.path("out").c_str(), 0600), STDOUT_FILENO);
    dup2(creat(streams.path("err").c_str(), 0600), STDERR_FILENO);
    become(command);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child) return {-1, "", "cannot start a process"};
  return {shell_status(status), read_text(streams.path("out")), read_text(streams.path("err"))};
}

}  // namespace mote::testing_support
