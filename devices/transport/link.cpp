#include "devices/transport/link.h"

#include <asio.hpp>
#include <cmath>
#include <optional>

#ifndef _WIN32
#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#endif

namespace crewfit {
namespace {

using asio::ip::tcp;
using asio::ip::udp;

/// Gives Asio's operations a time limit.
template <typename Stream>
class TimedLink : public Link {
 public:
  Result<std::string_view> read(double seconds) override {
    std::size_t count = 0;
    const asio::error_code failure = within(seconds, [&](const auto& done) {
      const auto note = [&, done](const asio::error_code& code, std::size_t size) {
        count = size;
        done(code);
      };
      if constexpr (std::is_same_v<Stream, udp::socket>)
        stream.async_receive(asio::buffer(buffer_), note);
      else
        stream.async_read_some(asio::buffer(buffer_), note);
    });
    if (failure && failure != asio::error::operation_aborted)
      return Error{.what = failure == asio::error::eof ? "it has gone away" : failure.message()};
    return std::string_view(buffer_.data(), count);
  }

  Status write(std::string_view bytes) override {
    const asio::error_code failure = within(1.0, [&](const auto& done) {
      const auto note = [done](const asio::error_code& code, std::size_t /*size*/) { done(code); };
      if constexpr (std::is_same_v<Stream, udp::socket>)
        stream.async_send(asio::buffer(bytes.data(), bytes.size()), note);
      else
        asio::async_write(stream, asio::buffer(bytes.data(), bytes.size()), note);
    });
    // A datagram with no listener is not an error.
    if (!failure || (std::is_same_v<Stream, udp::socket> && failure == asio::error::connection_refused)) return Done{};
    return Error{.what = failure.message()};
  }

  std::string name() const override { return own_name; }

  template <typename Start>
  asio::error_code within(double seconds, const Start& start) {
    std::optional<asio::error_code> outcome;
    start([&outcome](const asio::error_code& code) { outcome = code; });
    context.restart();
    context.run_for(std::chrono::microseconds(std::llround(1e6 * seconds)));
    if (!outcome) {
      asio::error_code ignored;
      std::ignore = stream.cancel(ignored);
      context.restart();
      context.run();
    }
    return *outcome;
  }

  asio::io_context context;
  Stream stream{context};
  std::string own_name;

 private:
  std::array<char, 65536> buffer_{};
};

class SerialLink final : public TimedLink<asio::serial_port> {
 public:
  bool set_request_to_send(bool is_on) override {
#ifdef _WIN32
    return EscapeCommFunction(stream.native_handle(), is_on ? SETRTS : CLRRTS) != 0;
#else
    int wire = TIOCM_RTS;
    return ioctl(stream.native_handle(), is_on ? TIOCMBIS : TIOCMBIC, &wire) == 0;
#endif
  }
};

#ifndef _WIN32
class PseudoTerminal final : public TimedLink<asio::posix::stream_descriptor> {
 public:
  Status write(std::string_view bytes) override {
    std::ignore = ::write(stream.native_handle(), bytes.data(), bytes.size());
    return Done{};
  }

  /// The slave end, held open so that the terminal survives when a client disconnects.
  asio::posix::stream_descriptor far_end{context};
};
#endif

template <typename Made, typename Prepare>
OpenedLink opened(const Prepare& prepare) {
  try {
    auto link = std::make_unique<Made>();
    prepare(*link);
    return std::unique_ptr<Link>(std::move(link));
  } catch (const std::system_error& failure) {
    return Error{.what = failure.code() == asio::error::operation_aborted ? "it does not answer"
                                                                          : failure.code().message()};
  }
}

template <typename Protocol>
Protocol::endpoint endpoint_of(asio::io_context& context, const std::string& host, int port) {
  return *typename Protocol::resolver(context).resolve(Protocol::v4(), host, std::to_string(port)).begin();
}

}  // namespace

OpenedLink open_serial(const std::string& port, unsigned baud) {
  return opened<SerialLink>([&](SerialLink& link) {
    using Port = asio::serial_port;
    link.stream.open(port);
    link.stream.set_option(Port::baud_rate(baud));
    link.stream.set_option(Port::character_size(8));
    link.stream.set_option(Port::parity(Port::parity::none));
    link.stream.set_option(Port::stop_bits(Port::stop_bits::one));
    link.stream.set_option(Port::flow_control(Port::flow_control::none));
  });
}

OpenedLink open_pseudo_terminal() {
#ifdef _WIN32
  return Error{.what = "Windows has no pseudo-terminals"};
#else
  return opened<PseudoTerminal>([](PseudoTerminal& link) {
    const auto must = [](int status) {
      return status >= 0 ? status : throw std::system_error(errno, std::generic_category());
    };
    link.stream.assign(must(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)));
    must(grantpt(link.stream.native_handle()));
    must(unlockpt(link.stream.native_handle()));
    link.own_name = ptsname(link.stream.native_handle());
    link.far_end.assign(must(open(link.own_name.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC)));
    termios raw{};
    must(tcgetattr(link.far_end.native_handle(), &raw));
    cfmakeraw(&raw);
    must(tcsetattr(link.far_end.native_handle(), TCSANOW, &raw));
  });
#endif
}

OpenedLink open_tcp(const std::string& host, int port) {
  return opened<TimedLink<tcp::socket>>([&](auto& link) {
    const tcp::endpoint server = endpoint_of<tcp>(link.context, host, port);
    if (const asio::error_code failure =
            link.within(1.0, [&](const auto& done) { link.stream.async_connect(server, done); }))
      throw std::system_error(failure);
    link.stream.set_option(tcp::no_delay(true));
  });
}

OpenedLink listen_udp(const std::string& address, int port) {
  return opened<TimedLink<udp::socket>>([&](auto& link) {
    link.stream = udp::socket(link.context, endpoint_of<udp>(link.context, address, port));
    link.own_name = std::to_string(link.stream.local_endpoint().port());
  });
}

OpenedLink send_udp(const std::string& host, int port) {
  return opened<TimedLink<udp::socket>>(
      [&](auto& link) { link.stream.connect(endpoint_of<udp>(link.context, host, port)); });
}

}  // namespace crewfit
