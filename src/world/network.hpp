#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace glassloop {

/// Stream sockets as Linux has them, with its errors. No call blocks: one that would fails with
/// `operation_would_block`. Standard input and signals are here too, since one poll waits for all.
class Network {
 public:
  template <typename T>
  using Result = std::expected<T, std::error_code>;

  enum class Socket : int { none = -1 };
  enum class Family : std::uint8_t { local = 0, ipv4 = 4, ipv6 = 6 };

  struct Address {
    Family family = Family::ipv4;
    std::string host;  ///< In numbers, or for a local socket its path.
    std::uint16_t port = 0;
  };

  enum class Setting : std::uint8_t {
    no_delay,
    keep_alive,
    keep_idle,
    keep_interval,
    keep_count,
    type_of_service,
    ipv6_only,
    reuse_port,
    reset_on_close,
    file_mode,      ///< Permissions to add to a local socket's file.
    terminal_mode,  ///< Of standard input: 0 is as it was found, 1 is raw, 2 is raw output too.
  };

  /// What a socket is watched for, or is ready for. An error makes it ready for both.
  struct Events {
    bool read = false;
    bool write = false;

    explicit operator bool() const { return read || write; }
    Events operator&(Events other) const { return {read && other.read, write && other.write}; }
  };

  struct Ready {
    std::uint32_t token;
    Events events;
  };

  Network() = default;
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  /// Closes what is still open.
  virtual ~Network() = default;

  virtual Result<Socket> open(Family family) = 0;
  virtual Result<Socket> open_input() = 0;
  /// Also removes a local socket's file.
  virtual void close(Socket socket) = 0;
  virtual std::error_code set(Socket socket, Setting setting, int value) = 0;
  /// Gives a Chooser's words their lines, such as "line 5". Either may be empty. Only a socket that
  /// connects has the first.
  virtual void describe(Socket /*socket*/, const std::string& /*made_on*/,
                        const std::string& /*acting_on*/) {}

  virtual std::error_code bind(Socket socket, const Address& address) = 0;
  virtual std::error_code listen(Socket socket, int backlog) = 0;
  /// If there are no descriptors left, it closes the connections that wait.
  virtual Result<Socket> accept(Socket listener) = 0;
  /// Begins to connect. The socket is then ready to write once take_error() has the outcome.
  virtual std::error_code connect(Socket socket, const Address& address) = 0;
  virtual std::error_code take_error(Socket socket) = 0;
  virtual Result<Address> local_address(Socket socket) = 0;
  virtual Result<Address> peer_address(Socket socket) = 0;

  /// Gives zero at the end of the stream.
  virtual Result<std::size_t> read(Socket socket, std::span<char> into) = 0;
  virtual Result<std::size_t> write(Socket socket, std::span<const std::string_view> pieces) = 0;
  virtual std::error_code shut_down(Socket socket) = 0;

  /// Every collect() reports the socket, under `token`, for as long as it is ready.
  virtual void watch(Socket socket, Events events, std::uint32_t token) = 0;
  /// Call before the World waits. Says whether there is something to collect already.
  virtual bool prepare() = 0;
  /// Replaces `ready` with the sockets in the order that epoll would give, and adds to `signals`.
  virtual void collect(std::vector<Ready>& ready, std::vector<int>& signals) = 0;

  virtual std::error_code watch_signal(int number, bool wanted) = 0;
  /// A simulated signal that nobody watches fails with `interrupted` if it would end the process.
  virtual std::error_code send_signal(int process, int number) = 0;
};

}  // namespace glassloop
