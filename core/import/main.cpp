// crewfit-import FILE: writes the packed model to standard output, or the reason to standard error.

#include <cstdio>
#include <exception>
#include <iostream>

#include "core/import/assimp_reader.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/resource.h>
#endif

namespace {

constexpr std::uintmax_t memory_limit = 8192 * crewfit::megabyte;

void confine_process() {
#ifdef _WIN32
  _setmode(_fileno(stdout), _O_BINARY);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
  limits.ProcessMemoryLimit = memory_limit;
  const HANDLE job = CreateJobObjectW(nullptr, nullptr);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, GetCurrentProcess());
#else
  const rlimit memory{memory_limit, memory_limit};
  const rlimit no_dump{0, 0};
  setrlimit(RLIMIT_AS, &memory);
  setrlimit(RLIMIT_CORE, &no_dump);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "This program is run by Crewfit. Try: crewfit inspect FILE\n";
    return 2;
  }
  confine_process();
  try {
    const crewfit::Result<crewfit::Model> model = crewfit::read_with_assimp(crewfit::path_from_text(argv[1]));
    if (!model) {
      std::cerr << model.error().what;
      return 2;
    }
    const std::string bytes = pack(*model);
    return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() ? 0 : 2;
  } catch (const std::bad_alloc&) {
    std::cerr << "reading it needs more than the limit of " << memory_limit / crewfit::megabyte << " MB of memory";
  } catch (const std::exception& failure) {
    std::cerr << failure.what();
  }
  return 2;
}
