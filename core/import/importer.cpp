#include "core/import/importer.h"

#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <iostream>
#include <map>
#include <set>

#include "core/scene/import_model.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace crewfit {
namespace {

constexpr std::uintmax_t memory_limit = 8192 * megabyte;

void confine_process() {
#ifdef _WIN32
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
  limits.ProcessMemoryLimit = memory_limit;
  const HANDLE job = CreateJobObjectW(nullptr, nullptr);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, GetCurrentProcess());
#else
  // A sanitizer reserves terabytes of addresses.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  const rlimit memory{memory_limit, memory_limit};
  setrlimit(RLIMIT_AS, &memory);
#endif
  const rlimit no_dump{0, 0};
  setrlimit(RLIMIT_CORE, &no_dump);
#endif
}

/// Returns a private copy of standard output for the result, and discards whatever the libraries print.
std::FILE* take_standard_output() {
#ifdef _WIN32
  const int kept = _dup(_fileno(stdout));
  _setmode(kept, _O_BINARY);
  return std::freopen("NUL", "w", stdout) ? _fdopen(kept, "wb") : nullptr;
#else
  const int kept = dup(STDOUT_FILENO);
  return kept >= 0 && std::freopen("/dev/null", "w", stdout) != nullptr ? fdopen(kept, "wb") : nullptr;
#endif
}

void number_repeated_names(Model& model) {
  std::set<std::string> taken;
  std::map<std::string, int> repeats;
  for (Model::Node& node : model.nodes)
    while (node.is_part() && !taken.insert(node.name).second)
      node.name = fmt::format("{}#{}", node.name_in_file, 1 + ++repeats[node.name_in_file]);
}

Model finished(Model model) {
  number_repeated_names(model);
  if (model.triangle_count() == 0) {
    const std::string unread = describe_unread(model, {}, false);
    refuse("{}",
           unread.empty() ? "the file holds no triangles" : unread + "; export it again as surfaces or triangles");
  }
  for (const Model::Node& node : model.nodes)
    if (!std::ranges::all_of(node.mesh.positions, [](const Vec3f& p) { return p.allFinite() && p.norm() < 1e12F; }))
      refuse("part \"{}\" has a coordinate that is not a usable number", node.name);
  return model;
}

std::string answer_to(std::string_view request, const std::string& encoding, const Path& file, const Readers& readers) {
  SourceFile source{file, value_of(read_file(file, model_size_limit)), encoding};
  if (request == "--rig" && readers.rig != nullptr) return pack(value_of(readers.rig(std::move(source))));
  if (request == "--sheets" && readers.sheets != nullptr) return readers.sheets(source);
  Model model = finished(readers.model(std::move(source)));
  model.encoding = encoding;
  return pack(model);
}

}  // namespace

int run_importer(int argc, char** argv, const Readers& readers) {
  std::FILE* const answer = take_standard_output();
  if (argc != 4 || answer == nullptr) {
    std::cerr << "This program is run by Crewfit. Try: crewfit inspect FILE\n";
    return 2;
  }
  confine_process();
  try {
    const std::string bytes = answer_to(argv[1], argv[2], path_from_text(argv[3]), readers);
    return std::fwrite(bytes.data(), 1, bytes.size(), answer) == bytes.size() && std::fflush(answer) == 0 ? 0 : 2;
  } catch (const std::bad_alloc&) {
    std::cerr << "reading it needs more than the limit of " << memory_limit / megabyte << " MB of memory";
  } catch (const std::exception& failure) {
    std::cerr << failure.what();
  }
  return 2;
}

}  // namespace crewfit
