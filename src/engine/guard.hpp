#pragma once

#include <v8.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>

#include "glassloop/time.hpp"

namespace glassloop {

class Realm;

enum class Limit : std::uint8_t { none, time, memory, request };

struct Limits {
  /// Real time, on either clock.
  std::optional<Duration> time;
  /// The heap, ArrayBuffers and waiting jobs together. Without it the heap has V8's own limit.
  std::optional<std::size_t> memory;
  /// Lets another thread stop the script.
  std::stop_token stop_request;
  /// Called on another thread if the script is out of time and will not stop, as inside one huge
  /// built-in operation or a write to a full pipe. All that it can do is end the process.
  std::function<void()> when_stuck;
};

/// Counts the bytes of an isolate's ArrayBuffers for whichever Guard is watching it.
class BufferAllocator;

/// Stops a script that passes a limit, and notes where it was.
class Guard {
 public:
  /// It makes the allocator, unless that is there from an earlier run of the isolate.
  Guard(Realm& realm, Limits limits, std::shared_ptr<BufferAllocator>& allocator);
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard();

  void configure(v8::Isolate::CreateParams& parameters);
  void watch();
  void stop_watching();
  /// For an isolate that is to outlive it.
  void release();

  [[nodiscard]] Limit passed() const { return passed_; }
  /// Whether it has left the isolate as it was, with no interrupt on its way.
  [[nodiscard]] bool kept_quiet() const { return passed_ == Limit::none && !checking_memory_; }
  /// The source line and the stack, or nothing if none of the user's code was running.
  [[nodiscard]] const std::string& where() const { return where_; }
  /// The file and line of the innermost of the user's frames.
  [[nodiscard]] std::string here() const;
  [[nodiscard]] std::size_t buffer_bytes() const;

 private:
  friend class BufferAllocator;

  static std::size_t near_heap_limit(void* guard, std::size_t limit, std::size_t initial_limit);
  static void after_collection(v8::Isolate*, v8::GCType, v8::GCCallbackFlags, void* guard);
  void keep_time(const std::stop_token& finished);
  [[nodiscard]] bool over_memory() const;
  void check_memory_soon();
  void check_memory();
  void stop_soon(Limit limit);
  void locate_and_stop();
  void stop();

  Realm* realm_;
  Limits limits_;
  std::shared_ptr<BufferAllocator> allocator_;
  std::atomic<Limit> passed_ = Limit::none;
  std::atomic<bool> checking_memory_ = false;
  std::atomic<bool> watching_ = false;
  std::string where_;
  std::optional<std::stop_callback<std::function<void()>>> on_request_;
  std::jthread timekeeper_;
};

}  // namespace glassloop
