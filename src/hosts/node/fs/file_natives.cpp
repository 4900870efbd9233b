// The way from `fs` to the World's disk and thread pool.
#include <unistd.h>

#include <array>
#include <bit>
#include <climits>
#include <cmath>
#include <cstring>
#include <set>

#include "agents/agent.hpp"
#include "hosts/natives.hpp"
#include "hosts/node/fs/file_watchers.hpp"
#include "hosts/node/pool.hpp"
#include "world/file_operation.hpp"

namespace glassloop {

namespace {

// Where the arguments of `runFile` and `startFile` are.
enum Argument : std::uint8_t { action, label, path, other, first_number };
constexpr int status_bytes = first_number + 4;

// What a realm has open, or watches.
class Files {
 public:
  explicit Files(Realm& realm)
      : realm_(&realm), disk_(&realm.world().disk()), is_worker_(Agent::of(realm).id() != 0) {}
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  ~Files() {
    for (const int descriptor : left_open_) disk_->close(descriptor);
  }

  FileWatchers& watchers() {
    if (!watchers_) watchers_.emplace(*realm_);
    return *watchers_;
  }

  // As in Node, what a worker leaves open is closed when it ends.
  void before(const FileOperation& operation) {
    if (operation.action == FileAction::close) left_open_.erase(operation.descriptor);
  }
  void after(const FileOperation& operation) {
    // The real feed's thread could miss the next poll, which Node never does.
    if (watchers_ && operation.changes() && !realm_->world().simulated()) watchers_->look_soon();
    if (is_worker_ && operation.opened >= 0) left_open_.insert(operation.opened);
  }

 private:
  Realm* realm_;
  Disk* disk_;
  bool is_worker_;
  std::set<int> left_open_;
  std::optional<FileWatchers> watchers_;
};

std::string bytes_of(Call call, int index) {
  return call[index]->IsString() ? call.text(index)
                                 : std::string(std::string_view(call.bytes(index)));
}

std::int64_t whole_number(Value value) {
  if (value->IsUndefined()) return 0;
  if (const std::int32_t small = to_integer(value)) return small;
  if (value->IsBigInt()) return value.As<v8::BigInt>()->Int64Value();
  constexpr double most = 0x1p62;
  const double number = value->IsNumber() ? value.As<v8::Number>()->Value() : 0;
  return std::isnan(number) ? 0 : static_cast<std::int64_t>(std::clamp(number, -most, most));
}

void add_buffer(FileOperation& operation, Value value, bool keep) {
  if (!value->IsArrayBufferView()) return;
  const auto view = value.As<v8::ArrayBufferView>();
  const v8::Local<v8::ArrayBuffer> buffer = view->Buffer();
  const std::size_t size = view->ByteLength();
  operation.buffers.push_back(
      {size == 0 ? nullptr : static_cast<char*>(buffer->Data()) + view->ByteOffset(), size});
  if (keep) operation.owners.push_back(buffer->GetBackingStore());
}

// The bytes to read into or to write: a string, a list of views, or one view and a part of it.
void read_data(Call call, FileOperation& operation, bool keep) {
  if (call[other]->IsString()) {
    // Room for the worst case saves a pass over the text, and what is not touched costs nothing.
    const v8::Local<v8::String> text = call.string(other);
    const auto most = 3 * static_cast<std::size_t>(text->Length());
    operation.text.resize_and_overwrite(most, [&](char* data, std::size_t) {
      return text->WriteUtf8V2(call.isolate(), data, most,
                               v8::String::WriteFlags::kReplaceInvalidUtf8);
    });
    operation.buffers.push_back({operation.text.data(), operation.text.size()});
  } else if (call[other]->IsArray()) {
    for (const Value view : call.list(other)) add_buffer(operation, view, keep);
  } else {
    add_buffer(operation, call[other], keep);
    if (operation.action == FileAction::write_file || operation.buffers.empty()) return;
    iovec& buffer = operation.buffers.front();
    const auto offset = std::min(static_cast<std::size_t>(operation.numbers[1]), buffer.iov_len);
    buffer = {static_cast<char*>(buffer.iov_base) + offset,
              std::min(static_cast<std::size_t>(operation.numbers[2]), buffer.iov_len - offset)};
  }
}

void read_operands(Call call, FileOperation& operation, bool keep) {
  operation.action = static_cast<FileAction>(call.integer(action));
  if (call[path]->IsNumber()) {
    operation.descriptor = call.integer(path);
  } else {
    operation.path = bytes_of(call, path);
  }
  for (std::size_t i = 0; i < operation.numbers.size(); ++i)
    operation.numbers[i] = whole_number(call[first_number + static_cast<int>(i)]);
  switch (operation.action) {
    case FileAction::read:
    case FileAction::write:
    case FileAction::write_file: read_data(call, operation, keep); break;
    default:
      if (!call[other]->IsUndefined()) operation.other_path = bytes_of(call, other);
  }
}

// As doubles, and then the same as 64-bit integers.
template <std::size_t count>
void store(std::span<char> out, const std::array<std::int64_t, count>& numbers) {
  std::array<double, count> rounded{};
  std::ranges::copy(numbers, rounded.begin());
  if (out.size() < sizeof rounded * 2) return;
  std::memcpy(out.data(), rounded.data(), sizeof rounded);
  std::memcpy(out.data() + (out.size() / 2), numbers.data(), sizeof numbers);
}

void store(std::span<char> out, const FileStatus& file) {
  const auto bits = [](std::uint64_t number) { return static_cast<std::int64_t>(number); };
  store(out, std::to_array<std::int64_t>(
                 {bits(file.device), file.mode, file.links, file.user, file.group,
                  bits(file.special_device), file.block_size, bits(file.inode), file.size,
                  file.blocks, file.accessed.tv_sec, file.accessed.tv_nsec, file.modified.tv_sec,
                  file.modified.tv_nsec, file.changed.tv_sec, file.changed.tv_nsec,
                  file.born.tv_sec, file.born.tv_nsec}));
}

Value to_buffer(v8::Isolate* isolate, std::string_view bytes) {
  v8::Local<v8::ArrayBuffer> buffer;
  if (!v8::ArrayBuffer::MaybeNew(isolate, bytes.size(),
                                 v8::BackingStoreInitializationMode::kUninitialized)
           .ToLocal(&buffer)) {
    return to_js(isolate, -ENOMEM);
  }
  std::ranges::copy(bytes, static_cast<char*>(buffer->Data()));
  return buffer;
}

Value name_to_js(v8::Isolate* isolate, std::string_view name, bool raw) {
  return raw ? to_buffer(isolate, name) : to_js(isolate, name).As<v8::Value>();
}

Value result_of(Call call, const FileOperation& operation, int out_index) {
  v8::Isolate* isolate = call.isolate();
  if (operation.result < 0 && !operation.failed_call.empty()) {
    return make_record(isolate, {{"errno", to_js(isolate, operation.result)},
                                 {"syscall", to_js(isolate, operation.failed_call)},
                                 {"path", to_js(isolate, operation.failed_path)},
                                 {"target", to_js(isolate, operation.text.substr(0, PATH_MAX))},
                                 {"oldTarget", to_js(isolate, operation.other_path)}});
  }
  if (operation.result < 0) return to_js(isolate, operation.result);
  const bool raw = operation.numbers[0] != 0;
  switch (operation.action) {
    case FileAction::status:
    case FileAction::link_status: store(call.bytes(out_index), operation.status); break;
    case FileAction::volume_status:
      store(call.bytes(out_index), std::bit_cast<std::array<std::int64_t, 8>>(operation.volume));
      break;
    case FileAction::read_link:
    case FileAction::real_path:
    case FileAction::make_temporary_directory: return name_to_js(isolate, operation.text, raw);
    case FileAction::read_text: return to_js(isolate, operation.text);
    case FileAction::read_file:
      if (operation.opened < 0) return to_buffer(isolate, operation.text);
      store(call.bytes(out_index), operation.status);
      return to_js(isolate, operation.opened);
    case FileAction::list:
    case FileAction::scan:
    case FileAction::scan_tree: {
      v8::LocalVector<v8::Value> items(isolate);
      for (const auto& [name, type] : operation.entries) {
        items.push_back(name_to_js(isolate, name, raw));
        items.push_back(to_js(isolate, type));
      }
      return v8::Array::New(isolate, items.data(), items.size());
    }
    default: break;
  }
  return to_js(isolate, operation.result);
}

// The real disk would pass by whoever is recording the output.
bool print_for_observer(Call call, FileOperation& operation) {
  const bool writes =
      operation.action == FileAction::write || operation.action == FileAction::write_file;
  const Realm& realm = call.realm();
  if (!writes || (operation.descriptor != STDOUT_FILENO && operation.descriptor != STDERR_FILENO) ||
      !realm.loop().observed() || realm.world().simulated()) {
    return false;
  }
  for (const iovec& buffer : operation.buffers) {
    realm.output().write(static_cast<Output::Stream>(operation.descriptor),
                         {static_cast<const char*>(buffer.iov_base), buffer.iov_len});
    operation.result += static_cast<std::int64_t>(buffer.iov_len);
  }
  return true;
}

void run_file(Call call) {
  if (call.realm().loop().stopped()) return;
  auto& files = call.realm().state<Files>();
  FileOperation operation;
  read_operands(call, operation, false);
  files.before(operation);
  const Pool& pool = call.realm().state<Pool>();
  pool.describe(call, operation, label);
  if (!print_for_observer(call, operation)) pool.queue().run(operation);
  files.after(operation);
  call.give(result_of(call, operation, status_bytes));
}

void start_file(Call call) {
  auto operation = std::make_shared<FileOperation>();
  read_operands(call, *operation, true);
  call.realm().state<Files>().before(*operation);
  call.give(call.realm().state<Pool>().start(call, std::move(operation), label));
}

void finish_file(Call call) {
  const auto operation = call.realm().state<Pool>().take<FileOperation>(call);
  call.realm().state<Files>().after(*operation);
  call.give(result_of(call, *operation, 1));
}

FileWatchers& watchers(Call call) { return call.realm().state<Files>().watchers(); }

void watch_file(Call call) { call.give(watchers(call).start(bytes_of(call, 0), call[1])); }

void reference_watcher(Call call) { watchers(call).set_referenced(call.integer(0), call.flag(1)); }

void stop_watcher(Call call) { watchers(call).stop(call.integer(0)); }

void block(Call call) {
  call.realm().loop().block(from_milliseconds(call.number(0)), [] { return false; });
}

void files_want_labels(Call call) {
  call.give(call.realm().loop().observed() || call.realm().state<Pool>().queue().wants_words());
}

constexpr std::array natives{
    native<run_file>("runFile"),
    native<start_file>("startFile"),
    native<finish_file>("finishFile"),
    native<watch_file>("watchFile"),
    native<reference_watcher>("referenceWatcher"),
    native<stop_watcher>("stopWatcher"),
    native<block>("block"),
    native<files_want_labels>("filesWantLabels"),
};

}  // namespace

Natives file_natives() { return natives; }

}  // namespace glassloop
