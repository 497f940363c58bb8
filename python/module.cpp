// The module crewfit._native. crewfit/_native.pyi gives its types, and the package beside it is what users call.

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "core/base/text.h"
#include "python/workspace.h"
#include "study/keys/read_study.h"

namespace crewfit {
namespace {

namespace py = pybind11;
using Released = py::call_guard<py::gil_scoped_release>;

/// Wraps a call that gives binary data, which pybind11 would take for text.
template <typename... Arguments>
auto giving_bytes(std::string (Workspace::*call)(Arguments...)) {
  return [call](Workspace& workspace, Arguments... arguments) {
    const auto released = [&] {
      const py::gil_scoped_release release;
      return (workspace.*call)(arguments...);
    };
    return py::bytes(released());
  };
}

std::string read_study_text(const Path& file) {
  const Result<std::string> bytes = read_file(file, study_size_limit);
  if (!bytes) throw PythonError(bytes.error());
  return decode_text(*bytes);
}

void write_whole(const Path& file, const std::string& bytes) {
  if (const Status written = write_file(file, bytes); !written) throw PythonError(written.error());
}

void bind_values(py::module_& module) {
  py::class_<Progress>(module, "Progress")
      .def(py::init())
      .def("cancel", &Progress::cancel)
      .def("state", [](const Progress& progress) {
        const Progress::State state = progress.state();
        return std::pair(state.step, state.share);
      });
  py::class_<StudySource>(module, "Source").def(py::init<std::string, Path, bool>());
  py::class_<Answer>(module, "Answer")
      .def_readonly("json", &Answer::json)
      .def_readonly("warnings", &Answer::warnings)
      .def_property_readonly("numbers", [](const Answer& answer) {
        return py::array_t<double>(std::ssize(answer.numbers), answer.numbers.data());
      });
}

void bind_workspace(py::module_& module) {
  py::class_<Workspace>(module, "Workspace")
      .def(py::init<std::vector<Path>, int>())
      .def("plain", &Workspace::plain, Released())
      .def("with_values", &Workspace::with_values, Released())
      .def("check_sweep", &Workspace::check_sweep, Released())
      .def("text_for", &Workspace::text_for, Released())
      .def("run", &Workspace::run, Released())
      .def("body", &Workspace::body, Released())
      .def("reach", &Workspace::reach, Released())
      .def("volume", &Workspace::volume, Released())
      .def("fit", &Workspace::fit, Released())
      .def("fit_part", giving_bytes(&Workspace::fit_part))
      .def("count_people", &Workspace::count_people, Released())
      .def("design", &Workspace::design, Released())
      .def("inputs", &Workspace::inputs, Released())
      .def("packed_mesh", giving_bytes(&Workspace::packed_mesh))
      .def("adopt_mesh", &Workspace::adopt_mesh, Released());
}

}  // namespace
}  // namespace crewfit

PYBIND11_MODULE(_native, module) {
  pybind11::register_exception<crewfit::PythonError>(module, "Error").attr("__doc__") =
      "Bad input. The message names the file, the place and the cause.";
  module.attr("version") = CREWFIT_VERSION;
  module.attr("joints") = crewfit::joint_names.items;
  module.def("set_program_folder", crewfit::set_program_folder);
  module.def("shipped_path", crewfit::shipped_path);
  module.def("read_study_text", crewfit::read_study_text);
  module.def("write_file", crewfit::write_whole);
  crewfit::bind_values(module);
  crewfit::bind_workspace(module);
}
