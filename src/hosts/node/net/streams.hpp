#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <unordered_map>
#include <vector>

#include "glassloop/node_loop.hpp"
#include "world/network.hpp"

namespace glassloop {

/// libuv's stream handles and signal handles, on either world's Network. It decides which callback
/// comes when, and in which phase. https://docs.libuv.org/en/v1.x/stream.html
class Streams final : public Poller {
 public:
  enum class Id : std::uint32_t { none = 0 };
  /// Zero, or a negated errno.
  using Status = int;
  static constexpr Status end_of_file = -4095;

  /// What a callback is for, and the value that goes with it.
  enum class Event : std::uint8_t {
    connected,   ///< A status.
    connection,  ///< The new stream's id.
    read,        ///< How many bytes are in the read buffer, or a status.
    read_on,     ///< The listener asked for a drain part of the way through those bytes.
    written,     ///< A status.
    shut_down,   ///< A status.
    closed,
    signal,  ///< Its number. It has no stream.
  };
  enum class Outcome : std::uint8_t { done, wants_drain, threw };
  using Listener = std::move_only_function<Outcome(Id, Event, std::int64_t value)>;

  /// The line that the script is on, in words, or nothing.
  using Locator = std::move_only_function<std::string()>;

  /// What a stream carries, which names its jobs in a trace.
  enum class Use : std::uint8_t { bytes, requests, responses, input };

  /// Bytes to send, and whatever keeps them where they are.
  struct Write {
    std::vector<std::string_view> pieces;
    std::vector<std::shared_ptr<void>> owners;
  };

  Streams(NodeLoop& loop, std::unique_ptr<Network> network, std::span<char> read_buffer,
          Listener listener, Locator locator);
  ~Streams() override;

  [[nodiscard]] Network& network() const { return *network_; }

  /// It has no socket until it is bound, connected or made standard input.
  Id create();
  [[nodiscard]] bool exists(Id id) const { return streams_.contains(id); }
  [[nodiscard]] Network::Socket socket(Id id) const { return streams_.at(id).socket; }
  [[nodiscard]] std::size_t unwritten(Id id) const;
  Network::Result<Network::Address> address(Id id, bool of_peer);
  /// From here on, a trace says that its jobs come from where the script is now.
  void reuse(Id id);
  void set_use(Id id, Use use) { streams_.at(id).use = use; }
  void set_referenced(Id id, bool referenced);
  Status set(Id id, Network::Setting setting, int value);

  Status open_input(Id id);
  Status bind(Id id, const Network::Address& address, bool ipv6_only, bool reuse_port);
  Status listen(Id id, int backlog);
  Status connect(Id id, const Network::Address& address);
  /// Reads at most `limit` bytes at a time. Zero stops it.
  Status read(Id id, std::size_t limit);
  /// Gives 1 if Event::written will follow, in which case it has taken what is left of `bytes`.
  Status write(Id id, Write& bytes);
  Status shut_down(Id id);
  Status reset(Id id);
  void close(Id id);

  bool prepare() override;
  bool collect() override;
  void serve_descriptors() override;
  void serve_signals() override;

 private:
  struct Stream {
    Id id;
    Whence whence = Whence::unknown;
    std::string line;
    Use use = Use::bytes;
    Network::Socket socket = Network::Socket::none;
    Status late_error = 0;  // from binding, for listen() or connect() to report
    std::size_t read_limit = 0;
    std::list<Write> writes;
    JobHandle pending_job{};  // which will report a failure to connect, or shut it down
    bool referenced = true;
    bool listening = false;
    bool connecting = false;
    bool readable = false;
    bool writable = false;
    bool shutting = false;
    bool closing = false;
    bool changed = false;
    std::optional<KeepAlive> hold;

    [[nodiscard]] Network::Events wanted() const {
      return {.read = listening || read_limit > 0,
              .write = (connecting && late_error == 0) || !writes.empty()};
    }
  };

  Status open(Stream& stream, Network::Family family);
  void update(Stream& stream);
  void describe(const Stream& stream);
  void update_hold(Stream& stream);
  Status flush(Stream& stream, Write& bytes);

  void serve(Stream& stream, Network::Events events);
  void accept(Stream& server);
  void read_all(Stream& stream);
  void write_all(Stream& stream);
  Status finish_shutdown(Stream& stream);

  void label(const Stream& stream, Event event, std::int64_t value);
  void tell(Id id, Event event, std::int64_t value);
  Callback telling(const Stream& stream, Event event, std::int64_t value);
  void run(const Stream& stream, Event event, std::int64_t value);

  NodeLoop* loop_;
  std::unique_ptr<Network> network_;
  std::span<char> read_buffer_;
  Listener listener_;
  Locator locator_;  // only if the Chooser wants words
  std::unordered_map<Id, Stream> streams_;
  std::uint32_t last_id_ = 0;
  std::vector<Id> changed_;  // as in libuv, the network hears of them only at the next poll
  std::vector<Network::Ready> ready_;
  std::vector<int> signals_;
  bool wants_drain_ = false;
};

}  // namespace glassloop
