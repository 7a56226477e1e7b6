#include <cerrno>
#include <cstdio>
#include <cstring>
#include <exception>
#include <new>

#include "command_line.h"
#include "input/fault.h"
#include "platform/platform.h"

namespace mote::tool {
namespace {

int report(const Fault& fault) {
  std::fflush(stdout);
  std::fputs(fault.what(), stderr);
  return fault.exit_status();
}

int run_and_report(int argc, char** argv) {
  try {
    const int status = run_command_line(platform::start_process(argc, argv));
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
    return report(Fault(std::string("cannot write the output: ") + std::strerror(errno)));
  } catch (const Fault& fault) {
    return report(fault);
  } catch (const std::bad_alloc&) {
    return report(Fault("out of memory", "a smaller --capacity or --size needs less"));
  } catch (const std::exception& error) {
    return report(Fault(error.what()));
  }
}

}  // namespace
}  // namespace mote::tool

int main(int argc, char** argv) {
  const int status = mote::tool::run_and_report(argc, argv);
  mote::tool::platform::exit_if_interrupted();
  return status;
}
