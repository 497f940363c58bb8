#include "devices/transport/vrpn_server.h"

#include <fmt/format.h>

#include <asio.hpp>
#include <thread>

#include <set>
#include "devices/protocols/vrpn.h"

namespace crewfit {
namespace {

double unix_seconds() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

class VrpnClient : public std::enable_shared_from_this<VrpnClient> {
 public:
  VrpnClient(asio::ip::tcp::socket socket, const std::vector<std::string>& names)
      : socket_(std::move(socket)), names_(names) {}

  void start() {
    asio::error_code ignored;
    std::ignore = socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
    // A small send buffer keeps a slow client's backlog in this class, which keeps only the latest sample.
    std::ignore = socket_.set_option(asio::socket_base::send_buffer_size(16384), ignored);
    send();
    receive();
  }

  void offer(std::size_t tracker, const Readings& readings, double time) {
    for (const SensorSample& sample : readings.samples) {
      const std::pair key(tracker, sample.sensor);
      if (latest_.contains(key)) send();
      latest_[key] = {sample.sensor, sample.place, time};
    }
    for (const ButtonChange& change : readings.buttons)
      if (change.button < sensor_limit) buttons_[{tracker, change.button}] = change;
    send();
  }

 private:
  void receive() {
    socket_.async_read_some(asio::buffer(heard_),
                            [self = shared_from_this()](const asio::error_code& failure, std::size_t size) {
                              const auto note_ping = [&](const VrpnMessage& message) {
                                if (const auto found = std::ranges::find(self->names_, message.device);
                                    message.type == vrpn_ping && found != self->names_.end())
                                  self->pinged_.insert(*found);
                              };
                              asio::error_code ignored;
                              if (failure || !self->reader_.feed({self->heard_.data(), size}, note_ping)) {
                                std::ignore = self->socket_.close(ignored);
                                return;
                              }
                              self->send();
                              self->receive();
                            });
  }

  void send() {
    if (!sending_.empty()) return;
    for (const std::string& name : std::exchange(pinged_, {})) writer_.add(name, vrpn_pong, unix_seconds());
    for (const auto& [key, sample] : std::exchange(latest_, {})) writer_.add(names_[key.first], sample, sample.time);
    for (const auto& [key, change] : std::exchange(buttons_, {}))
      writer_.add(names_[key.first], change, unix_seconds());
    sending_ = writer_.take();
    if (sending_.empty()) return;
    asio::async_write(socket_, asio::buffer(sending_),
                      [self = shared_from_this()](const asio::error_code& failure, std::size_t /*size*/) {
                        if (failure) return;
                        self->sending_.clear();
                        self->send();
                      });
  }

  using Key = std::pair<std::size_t, std::size_t>;

  asio::ip::tcp::socket socket_;
  const std::vector<std::string>& names_;
  VrpnReader reader_;
  VrpnWriter writer_;
  std::array<char, 4096> heard_{};
  std::string sending_;
  std::map<Key, SensorSample> latest_;
  std::map<Key, ButtonChange> buttons_;
  std::set<std::string> pinged_;
};

class AsioVrpnServer final : public VrpnServer {
 public:
  AsioVrpnServer(const asio::ip::address& address, std::uint16_t port, std::size_t trackers)
      : acceptor_(context_, {address, port}),
        calls_(context_, {address, acceptor_.local_endpoint().port()}),
        port_(acceptor_.local_endpoint().port()) {
    for (std::size_t i = 0; i < trackers; ++i) names_.push_back(fmt::format("Tracker{}", i));
    accept();
    take_calls();
    thread_ = std::jthread([this] { context_.run(); });
  }
  ~AsioVrpnServer() override { context_.stop(); }

  void publish(std::size_t tracker, const Readings& readings) override {
    asio::post(context_, [=, this, time = unix_seconds()] {
      for (const std::weak_ptr<VrpnClient>& one : clients_)
        if (const std::shared_ptr<VrpnClient> client = one.lock()) client->offer(tracker, readings, time);
    });
  }

  int port() const override { return port_; }

 private:
  void add_client(asio::ip::tcp::socket socket) {
    std::erase_if(clients_, [](const std::weak_ptr<VrpnClient>& one) { return one.expired(); });
    if (clients_.size() >= client_limit) return;
    const auto client = std::make_shared<VrpnClient>(std::move(socket), names_);
    clients_.push_back(client);
    client->start();
  }

  void accept() {
    acceptor_.async_accept([this](const asio::error_code& failure, asio::ip::tcp::socket socket) {
      if (!failure) add_client(std::move(socket));
      accept();
    });
  }

  /// A standard client asks by UDP for a connection back. It goes to the sender, whatever address the request names.
  void take_calls() {
    calls_.async_receive_from(asio::buffer(call_), caller_, [this](const asio::error_code& failure, std::size_t size) {
      if (const std::optional<int> wanted = failure ? std::nullopt : vrpn_callback_port({call_.data(), size});
          wanted && calling_ < 16) {
        const auto socket = std::make_shared<asio::ip::tcp::socket>(context_);
        ++calling_;
        socket->async_connect({caller_.address(), static_cast<std::uint16_t>(*wanted)},
                              [=, this](const asio::error_code& refused) {
                                --calling_;
                                if (!refused) add_client(std::move(*socket));
                              });
      }
      take_calls();
    });
  }

  std::vector<std::string> names_;
  asio::io_context context_;
  asio::ip::tcp::acceptor acceptor_;
  asio::ip::udp::socket calls_;
  int port_;
  asio::ip::udp::endpoint caller_;
  std::array<char, 512> call_{};
  int calling_ = 0;
  std::vector<std::weak_ptr<VrpnClient>> clients_;
  std::jthread thread_;
};

}  // namespace

Result<std::unique_ptr<VrpnServer>> VrpnServer::listen(const std::string& address, int port, std::size_t trackers) {
  try {
    return std::unique_ptr<VrpnServer>(
        std::make_unique<AsioVrpnServer>(asio::ip::make_address(address), static_cast<std::uint16_t>(port), trackers));
  } catch (const std::system_error& failure) {
    return Error{fmt::format("{}:{}", address, port), "", "cannot be listened on: " + failure.code().message()};
  }
}

}  // namespace crewfit
