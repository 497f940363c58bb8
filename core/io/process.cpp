#include "core/io/process.h"

#include <uv.h>

#include <array>

namespace crewfit {
namespace {

struct Capture {
  uv_pipe_t pipe{};
  std::string text;
  std::array<char, 65536> buffer{};

  uv_stream_t* stream() { return reinterpret_cast<uv_stream_t*>(&pipe); }
};

struct Child {
  uv_process_t process{};
  uv_timer_t timer{};
  std::array<Capture, 2> captures;
  ProcessOutcome outcome;
  std::chrono::steady_clock::time_point deadline;
  const Progress* progress = nullptr;
};

void start_reading(Capture& capture) {
  capture.pipe.data = &capture;
  uv_read_start(
      capture.stream(),
      [](uv_handle_t* pipe, std::size_t, uv_buf_t* room) {
        auto& buffer = static_cast<Capture*>(pipe->data)->buffer;
        *room = uv_buf_init(buffer.data(), static_cast<unsigned>(buffer.size()));
      },
      [](uv_stream_t* pipe, ssize_t count, const uv_buf_t* room) {
        if (count < 0) uv_read_stop(pipe);
        if (count > 0) static_cast<Capture*>(pipe->data)->text.append(room->base, static_cast<std::size_t>(count));
      });
}

void on_exit(uv_process_t* process, std::int64_t status, int signal) {
  // Windows reports a crash as an exit status in this range.
  constexpr std::int64_t first_windows_fault = 0xC0000000;
  Child& child = *static_cast<Child*>(process->data);
  uv_timer_stop(&child.timer);
  child.outcome.exit_status = static_cast<int>(status);
  if (child.outcome.end == ProcessOutcome::End::timed_out || child.outcome.end == ProcessOutcome::End::cancelled) {
    for (Capture& capture : child.captures) uv_read_stop(capture.stream());
    return;
  }
  child.outcome.end =
      signal != 0 || status >= first_windows_fault ? ProcessOutcome::End::crashed : ProcessOutcome::End::exited;
}

void on_tick(uv_timer_t* timer) {
  Child& child = *static_cast<Child*>(timer->data);
  if (!is_cancelled(child.progress) && std::chrono::steady_clock::now() < child.deadline) return;
  child.outcome.end = is_cancelled(child.progress) ? ProcessOutcome::End::cancelled : ProcessOutcome::End::timed_out;
  uv_process_kill(&child.process, SIGKILL);
}

}  // namespace

ProcessOutcome run_process(const Path& program, const std::vector<std::string>& arguments,
                           std::chrono::milliseconds time_limit, const Progress* progress) {
  std::vector<std::string> texts{text_of(program)};
  texts.insert(texts.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);

  uv_loop_t loop;
  if (const int failure = uv_loop_init(&loop); failure != 0) return {.errors = uv_strerror(failure)};
  Child child{.deadline = std::chrono::steady_clock::now() + time_limit, .progress = progress};
  std::array<uv_stdio_container_t, 3> streams{};
  for (std::size_t i = 0; i < child.captures.size(); ++i) {
    uv_pipe_init(&loop, &child.captures[i].pipe, 0);
    streams[i + 1].flags = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE);
    streams[i + 1].data.stream = child.captures[i].stream();
  }
  uv_timer_init(&loop, &child.timer);
  child.timer.data = child.process.data = &child;

  uv_process_options_t options{};
  options.exit_cb = on_exit;
  options.file = pointers[0];
  options.args = pointers.data();
  options.flags = UV_PROCESS_WINDOWS_HIDE;
  options.stdio_count = static_cast<int>(streams.size());
  options.stdio = streams.data();
  if (const int failure = uv_spawn(&loop, &child.process, &options); failure != 0) {
    child.captures[1].text = uv_strerror(failure);
  } else {
    for (Capture& capture : child.captures) start_reading(capture);
    constexpr std::uint64_t tick = 20;
    uv_timer_start(&child.timer, on_tick, tick, tick);
    uv_run(&loop, UV_RUN_DEFAULT);
  }

  uv_walk(&loop, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
  uv_run(&loop, UV_RUN_DEFAULT);
  uv_loop_close(&loop);
  child.outcome.output = std::move(child.captures[0].text);
  child.outcome.errors = std::move(child.captures[1].text);
  return std::move(child.outcome);
}

}  // namespace crewfit
