#include "engine/guard.hpp"

#include <unistd.h>

#include <condition_variable>
#include <cstdlib>
#include <format>
#include <mutex>

#include "engine/realm.hpp"

namespace glassloop {

using namespace std::chrono_literals;

namespace {

std::uint64_t physical_memory() {
  return static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

std::string describe_stack(Realm& realm) {
  constexpr int most_frames = 12;
  v8::Isolate* isolate = realm.isolate();
  const v8::HandleScope handles(isolate);
  const auto stack = v8::StackTrace::CurrentStackTrace(isolate, most_frames);
  std::string text;
  for (int i = 0; i < stack->GetFrameCount(); ++i) {
    const auto frame = stack->GetFrame(isolate, static_cast<std::uint32_t>(i));
    const Position at = realm.sources().position(isolate, frame);
    if (at.file.empty() || at.file.starts_with(internal_scheme)) continue;
    if (text.empty()) text = realm.sources().excerpt(isolate, at);
    const std::string place = std::format("{}:{}:{}", at.file, at.line, at.column + 1);
    const std::string name = to_text(isolate, frame->GetFunctionName());
    text += std::format("    at {}\n", name.empty() ? place : std::format("{} ({})", name, place));
  }
  return text;
}

}  // namespace

// V8 leaves the bytes of ArrayBuffers out of its heap limit.
class BufferAllocator final : public v8::ArrayBuffer::Allocator {
 public:
  void serve(Guard& guard) {
    guard_ = &guard;
    limit_ = guard.limits_.memory;
  }

  void* Allocate(std::size_t size) override {
    return admit(size) ? count(system_->Allocate(size), size) : nullptr;
  }
  void* AllocateUninitialized(std::size_t size) override {
    return admit(size) ? count(system_->AllocateUninitialized(size), size) : nullptr;
  }
  void Free(void* data, std::size_t size) override {
    bytes_ -= size;
    system_->Free(data, size);
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  // Refusing would only throw a RangeError, which the script could catch. So a buffer that might
  // fit once the garbage is gone is granted, and the verdict comes at the next interrupt.
  bool admit(std::size_t size) {
    if (!limit_ || bytes_ + size <= *limit_) return true;
    if (size > *limit_) {
      guard_->stop_soon(Limit::memory);
      return false;
    }
    guard_->check_memory_soon();
    return true;
  }

  void* count(void* data, std::size_t size) {
    if (data) bytes_ += size;
    return data;
  }

  Guard* guard_ = nullptr;
  std::optional<std::size_t> limit_;
  std::unique_ptr<v8::ArrayBuffer::Allocator> system_{NewDefaultAllocator()};
  std::atomic<std::size_t> bytes_ = 0;
};

Guard::Guard(Realm& realm, Limits limits, std::shared_ptr<BufferAllocator>& allocator)
    : realm_(&realm), limits_(std::move(limits)) {
  if (!allocator) allocator = std::make_shared<BufferAllocator>();
  allocator_ = allocator;
  allocator_->serve(*this);
}

Guard::~Guard() = default;

std::string Guard::here() const {
  constexpr int most_frames = 4;
  v8::Isolate* isolate = realm_->isolate();
  const auto stack = v8::StackTrace::CurrentStackTrace(isolate, most_frames);
  for (int i = 0; i < stack->GetFrameCount(); ++i) {
    const Position at = realm_->sources().position(
        isolate, stack->GetFrame(isolate, static_cast<std::uint32_t>(i)));
    if (!at.file.empty() && !at.file.starts_with(internal_scheme))
      return std::format("{}:{}", at.file, at.line);
  }
  return "a line that has no file";
}

std::size_t Guard::buffer_bytes() const { return allocator_->bytes(); }

void Guard::configure(v8::Isolate::CreateParams& parameters) {
  parameters.array_buffer_allocator_shared = allocator_;
  parameters.oom_error_callback = on_out_of_memory;
  parameters.constraints.ConfigureDefaults(physical_memory(), 0);
  // Half of V8's own choice, which is no quicker here, and would be most of a small heap.
  constexpr std::size_t largest_young_generation = std::size_t{48} << 20;
  v8::ResourceConstraints& heap = parameters.constraints;
  heap.set_max_young_generation_size_in_bytes(
      std::min(heap.max_young_generation_size_in_bytes(), largest_young_generation));
  if (!limits_.memory) return;
  constexpr std::size_t young_share = 4;
  heap.set_max_old_generation_size_in_bytes(*limits_.memory);
  heap.set_max_young_generation_size_in_bytes(
      std::min(heap.max_young_generation_size_in_bytes(), *limits_.memory / young_share));
}

std::size_t Guard::near_heap_limit(void* guard, std::size_t limit, std::size_t initial_limit) {
  static_cast<Guard*>(guard)->stop_soon(Limit::memory);
  // Room to reach the next interrupt. One built-in that needs more is a fatal error.
  return std::max(limit, initial_limit * 2);
}

void Guard::after_collection(v8::Isolate*, v8::GCType, v8::GCCallbackFlags, void* guard) {
  auto* self = static_cast<Guard*>(guard);
  if (self->watching_ && self->limits_.memory && self->over_memory()) self->check_memory_soon();
}

void Guard::release() {
  realm_->isolate()->RemoveNearHeapLimitCallback(near_heap_limit, 0);
  realm_->isolate()->RemoveGCEpilogueCallback(after_collection, this);
}

void Guard::watch() {
  watching_ = true;
  realm_->isolate()->AddNearHeapLimitCallback(near_heap_limit, this);
  realm_->isolate()->AddGCEpilogueCallback(after_collection, this);
  on_request_.emplace(limits_.stop_request, [this] {
    passed_ = Limit::request;
    stop();
  });
  if (limits_.time)
    timekeeper_ = std::jthread([this](const std::stop_token& finished) { keep_time(finished); });
}

void Guard::stop_watching() {
  watching_ = false;
  on_request_.reset();
  timekeeper_ = {};
}

void Guard::keep_time(const std::stop_token& finished) {
  std::mutex mutex;
  std::condition_variable_any wake_up;
  std::unique_lock lock(mutex);
  const auto ends_within = [&](Duration time) {
    return wake_up.wait_for(lock, finished, time, [&] { return finished.stop_requested(); });
  };

  if (ends_within(limits_.time.value_or(Duration::zero()))) return;
  // An interrupt may land in our own code between two callbacks, so it gets several tries.
  constexpr int tries = 20;
  for (int i = 0; i < tries; ++i) {
    stop_soon(Limit::time);
    if (ends_within(1ms)) return;
  }
  stop();
  if (!ends_within(1s) && limits_.when_stuck) limits_.when_stuck();
}

bool Guard::over_memory() const {
  v8::HeapStatistics heap;
  realm_->isolate()->GetHeapStatistics(&heap);
  // Resizable buffers and WebAssembly memories bypass the allocator, but V8 counts them.
  const std::size_t buffers = std::max(buffer_bytes(), heap.external_memory());
  return heap.used_heap_size() + buffers + realm_->loop().bytes() > limits_.memory;
}

void Guard::check_memory_soon() {
  if (!watching_ || checking_memory_.exchange(true)) return;
  realm_->isolate()->RequestInterrupt(
      [](v8::Isolate*, void* guard) { static_cast<Guard*>(guard)->check_memory(); }, this);
}

void Guard::check_memory() {
  {
    const Unmetered unmetered(realm_->world());
    realm_->isolate()->LowMemoryNotification();
  }
  checking_memory_ = false;
  if (!over_memory()) return;
  passed_ = Limit::memory;
  locate_and_stop();
}

void Guard::stop_soon(Limit limit) {
  if (!watching_) return;
  Limit none = Limit::none;
  passed_.compare_exchange_strong(none, limit);
  realm_->isolate()->RequestInterrupt(
      [](v8::Isolate*, void* guard) { static_cast<Guard*>(guard)->locate_and_stop(); }, this);
}

void Guard::locate_and_stop() {
  if (where_.empty()) where_ = describe_stack(*realm_);
  if (!where_.empty() || passed_ == Limit::memory) stop();
}

void Guard::stop() {
  realm_->loop().stop();
  realm_->isolate()->TerminateExecution();
}

}  // namespace glassloop
