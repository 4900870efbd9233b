// The Node host's way to its sockets, standard input and signals.
#include <array>
#include <cerrno>

#include "hosts/natives.hpp"
#include "hosts/node/net/streams.hpp"
#include "hosts/node/pool.hpp"
#include "world/lookup.hpp"

namespace glassloop {

namespace {

using Id = Streams::Id;

// A larger buffer is sent from where it is.
constexpr std::size_t largest_copy = std::size_t{16} << 10;

class NetState {
 public:
  explicit NetState(Realm& realm) : realm_(&realm) {}

  void start(Value listener, v8::Local<v8::ArrayBufferView> read_buffer) {
    listener_.Reset(realm_->isolate(), listener);
    memory_ = read_buffer->Buffer()->GetBackingStore();
    auto& loop = static_cast<NodeLoop&>(realm_->loop());
    streams_ = std::make_unique<Streams>(
        loop, realm_->world().open_network(loop),
        std::span(static_cast<char*>(memory_->Data()), memory_->ByteLength()),
        std::bind_front(&NetState::tell, this), [this] {
          const v8::HandleScope handles(realm_->isolate());
          return realm_->sources().line_in_words(realm_->isolate());
        });
  }

  [[nodiscard]] Streams& streams() const { return *streams_; }

  /// Begins a write. Its strings and small buffers go into one run of bytes, which is used again
  /// unless the last write has kept it.
  void begin_write(std::size_t size) {
    write.pieces.clear();
    write.owners.clear();
    if (bytes_.use_count() != 1 || size > capacity_ || capacity_ > largest_copy * 16) {
      capacity_ = std::max(size, largest_copy);
      bytes_ = std::make_shared_for_overwrite<char[]>(capacity_);  // NOLINT(*-avoid-c-arrays)
    }
    write.owners.emplace_back(bytes_);
    used_ = 0;
  }

  std::span<char> append(std::size_t size) {
    const std::span<char> room(bytes_.get() + std::exchange(used_, used_ + size), size);
    if (!write.pieces.empty() && std::to_address(write.pieces.back().end()) == room.data()) {
      write.pieces.back() = {write.pieces.back().data(), write.pieces.back().size() + size};
    } else {
      write.pieces.emplace_back(room);
    }
    return room;
  }

  Streams::Write write;

 private:
  Streams::Outcome tell(Id id, Streams::Event event, std::int64_t value) {
    v8::Isolate* isolate = realm_->isolate();
    const v8::HandleScope handles(isolate);
    std::array arguments{to_js(isolate, std::to_underlying(id)),
                         to_js(isolate, std::to_underlying(event)), to_js(isolate, value)};
    Value result;
    if (!realm_
             ->enter(Realm::Callee::host, listener_.Get(isolate), v8::Undefined(isolate), arguments)
             .ToLocal(&result)) {
      return Streams::Outcome::threw;
    }
    return result->IsTrue() ? Streams::Outcome::wants_drain : Streams::Outcome::done;
  }

  Realm* realm_;
  v8::Global<v8::Value> listener_;
  std::shared_ptr<v8::BackingStore> memory_;
  std::unique_ptr<Streams> streams_;
  std::shared_ptr<char[]> bytes_;  // NOLINT(*-avoid-c-arrays)
  std::size_t capacity_ = 0;
  std::size_t used_ = 0;
};

Streams& streams(Call call) { return call.realm().state<NetState>().streams(); }

// A script can keep a handle after it has closed.
template <void (*function)(Call, Streams&, Id)>
void on_stream(Call call) {
  Streams& all = streams(call);
  const Id id{static_cast<std::uint32_t>(call.number(0))};
  if (all.exists(id)) {
    function(call, all, id);
  } else {
    call.give(-EBADF);
  }
}

Network::Address address(Call call) {
  return {static_cast<Network::Family>(call.integer(1)), call.text(2),
          static_cast<std::uint16_t>(call.integer(3))};
}

void start_streams(Call call) {
  call.realm().state<NetState>().start(call[0], call[1].As<v8::ArrayBufferView>());
}

void create(Call call) { call.give(std::to_underlying(streams(call).create())); }

void open_input(Call call, Streams& all, Id id) { call.give(all.open_input(id)); }

void bind(Call call, Streams& all, Id id) {
  call.give(all.bind(id, address(call), call.flag(4), call.flag(5)));
}

void listen(Call call, Streams& all, Id id) { call.give(all.listen(id, call.integer(1))); }

void connect(Call call, Streams& all, Id id) { call.give(all.connect(id, address(call))); }

void read(Call call, Streams& all, Id id) {
  call.give(all.read(id, static_cast<std::size_t>(call.number(1))));
}

// After the id and an array for the size come the chunks, each followed by whether it is Latin-1.
void write(Call call, Streams& all, Id id) {
  v8::Isolate* isolate = call.isolate();
  const bool listed = call[2]->IsArray();
  v8::LocalVector<v8::Value> list = listed ? call.list(2) : v8::LocalVector<v8::Value>(isolate);
  std::array single{call[2], call[3]};
  const std::span<Value> chunks = listed ? std::span(list.data(), list.size()) : std::span(single);
  const auto size_of = [&](std::size_t at) -> std::size_t {
    if (!chunks[at]->IsString()) return chunks[at].As<v8::ArrayBufferView>()->ByteLength();
    const auto text = chunks[at].As<v8::String>();
    return chunks[at + 1]->IsTrue() ? static_cast<std::size_t>(text->Length())
                                    : text->Utf8LengthV2(isolate);
  };
  std::vector<std::size_t> sizes;
  std::size_t copied = 0;
  std::size_t total = 0;
  for (std::size_t at = 0; at < chunks.size(); at += 2) {
    const std::size_t size = sizes.emplace_back(size_of(at));
    total += size;
    if (chunks[at]->IsString() || size <= largest_copy) copied += size;
  }
  if (total > INT32_MAX) {
    call.give(-ENOBUFS);
    return;
  }

  auto& state = call.realm().state<NetState>();
  state.begin_write(copied);
  for (std::size_t at = 0; at < chunks.size(); at += 2) {
    const std::size_t size = sizes[at / 2];
    const auto view = chunks[at].As<v8::ArrayBufferView>();
    if (chunks[at]->IsString() && chunks[at + 1]->IsTrue()) {
      chunks[at].As<v8::String>()->WriteOneByteV2(
          isolate, 0, static_cast<std::uint32_t>(size),
          reinterpret_cast<std::uint8_t*>(state.append(size).data()));
    } else if (chunks[at]->IsString()) {
      chunks[at].As<v8::String>()->WriteUtf8V2(isolate, state.append(size).data(), size,
                                               v8::String::WriteFlags::kReplaceInvalidUtf8);
    } else if (size <= largest_copy) {
      view->CopyContents(state.append(size).data(), size);
    } else {
      auto memory = view->Buffer()->GetBackingStore();
      state.write.pieces.emplace_back(static_cast<char*>(memory->Data()) + view->ByteOffset(),
                                      size);
      state.write.owners.emplace_back(std::move(memory));
    }
  }
  *reinterpret_cast<std::int32_t*>(call.bytes(1).data()) = static_cast<std::int32_t>(total);
  call.give(all.write(id, state.write));
  state.write.owners.clear();
}

void shut_down(Call call, Streams& all, Id id) { call.give(all.shut_down(id)); }

void reset(Call call, Streams& all, Id id) { call.give(all.reset(id)); }

void close(Call /*call*/, Streams& all, Id id) { all.close(id); }

void set(Call call, Streams& all, Id id) {
  call.give(all.set(id, static_cast<Network::Setting>(call.integer(1)), call.integer(2)));
}

void set_referenced(Call call, Streams& all, Id id) { all.set_referenced(id, call.flag(1)); }

void set_use(Call call, Streams& all, Id id) {
  all.set_use(id, static_cast<Streams::Use>(call.integer(1)));
}

void reuse(Call /*call*/, Streams& all, Id id) { all.reuse(id); }

void unwritten(Call call, Streams& all, Id id) { call.give(all.unwritten(id)); }

void descriptor(Call call, Streams& all, Id id) { call.give(std::to_underlying(all.socket(id))); }

void address_of(Call call, Streams& all, Id id) {
  const auto found = all.address(id, call.flag(1));
  if (!found) {
    call.give(-found.error().value());
    return;
  }
  v8::Isolate* isolate = call.isolate();
  call.give(std::array{to_js(isolate, std::to_underlying(found->family)),
                       to_js(isolate, found->host).As<v8::Value>(), to_js(isolate, found->port)});
}

void watch_signal(Call call) {
  call.give(-streams(call).network().watch_signal(call.integer(0), call.flag(1)).value());
}

void send_signal(Call call) {
  call.give(-streams(call).network().send_signal(call.integer(0), call.integer(1)).value());
}

void start_lookup(Call call) {
  auto lookup =
      std::make_shared<Lookup>(call.text(1), static_cast<Network::Family>(call.integer(2)),
                               call.integer(3), call.realm().world().simulated());
  call.give(call.realm().state<Pool>().start(call, std::move(lookup), 0));
}

void finish_lookup(Call call) {
  const auto lookup = call.realm().state<Pool>().take<Lookup>(call);
  if (lookup->result()) {
    call.give(*lookup->result());
  } else {
    call.give(lookup->result().error());
  }
}

void input_is_terminal(Call call) { call.give(call.realm().world().input_is_terminal()); }

constexpr std::array natives{
    native<start_streams>("startStreams"),
    native<create>("createStream"),
    native<on_stream<open_input>>("openInput"),
    native<on_stream<bind>>("bindStream"),
    native<on_stream<listen>>("listenOnStream"),
    native<on_stream<connect>>("connectStream"),
    native<on_stream<read>>("readStream"),
    native<on_stream<write>>("writeStream"),
    native<on_stream<shut_down>>("shutDownStream"),
    native<on_stream<reset>>("resetStream"),
    native<on_stream<close>>("closeStream"),
    native<on_stream<set>>("setStreamOption"),
    native<on_stream<set_referenced>>("setStreamReferenced"),
    native<on_stream<set_use>>("setStreamUse"),
    native<on_stream<reuse>>("reuseStream"),
    native<on_stream<unwritten>>("unwrittenBytes"),
    native<on_stream<descriptor>>("streamDescriptor"),
    native<on_stream<address_of>>("streamAddress"),
    native<start_lookup>("startLookup"),
    native<finish_lookup>("finishLookup"),
    native<watch_signal>("watchSignal"),
    native<send_signal>("sendSignal"),
    native<input_is_terminal>("inputIsTerminal"),
};

}  // namespace

Natives net_natives() { return natives; }

}  // namespace glassloop
