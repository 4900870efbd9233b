// What both hosts need of the loop and of the realm.
#include <array>

#include "engine/native.hpp"

namespace glassloop {

namespace {

void next_job(Call call) { call.give(call.realm().loop().next_job()); }

void cancel(Call call) { call.realm().loop().cancel(call.job(0)); }

void post(Call call) { call.give(call.realm().loop().post(JobKind::engine, {})); }

void invoke(Call call) {
  if (!call[0]->IsFunction()) return;
  v8::LocalVector<v8::Value> arguments(call.isolate());
  for (int i = 2; i < call.size(); ++i) arguments.push_back(call[i]);
  call.give(call.realm().enter(Realm::Callee::script, call[0], call[1],
                               {arguments.data(), arguments.size()}));
}

void enqueue_microtask(Call call) { call.isolate()->EnqueueMicrotask(call[0].As<v8::Function>()); }

void exit(Call call) { call.realm().exit(call.integer(0)); }

void refuse(Call call) { call.realm().refuse(call.text(0)); }

void wrong_host(Call call) { call.realm().note_wrong_host(); }

void memory_usage(Call call) {
  v8::HeapStatistics heap;
  call.isolate()->GetHeapStatistics(&heap);
  call.give(std::array{heap.total_heap_size(), heap.used_heap_size(), heap.external_memory(),
                       call.realm().guard().buffer_bytes()});
}

constexpr std::array natives{
    native<next_job>("nextJob"),
    native<cancel>("cancel"),
    native<post>("post"),
    native<invoke>("invoke"),
    native<enqueue_microtask>("enqueueMicrotask"),
    native<exit>("exit"),
    native<refuse>("refuse"),
    native<wrong_host>("wrongHost"),
    native<memory_usage>("memoryUsage"),
};

}  // namespace

Natives realm_natives() { return natives; }

}  // namespace glassloop
