// A script's way to the other agents. agent-natives.ts declares these.
#include <array>
#include <cmath>

#include "agents/agent.hpp"
#include "hosts/natives.hpp"

namespace glassloop {

namespace {

Agent& agent(Call call) { return Agent::of(call.realm()); }

void start_worker(Call call) {
  const auto memory = static_cast<std::size_t>(call.number(2));
  call.give(agent(call).start_worker(
      {call.text(0), memory > 0 ? std::optional(memory) : std::nullopt}, call.integer(1)));
}

void stop_worker(Call call) { agent(call).stop_worker(call.integer(0)); }

void join_worker(Call call) {
  if (const auto status = agent(call).join_worker(call.integer(0))) call.give(*status);
}

void open_channel(Call call) {
  const auto [first, second] = agent(call).open_channel();
  call.give(std::array{first, second});
}

void subscribe(Call call) { call.give(agent(call).subscribe(call.text(0))); }

void is_heard(Call call) { call.give(agent(call).heard(call.integer(0))); }

void send(Call call) {
  std::vector<int> ports;
  for (const Value port : call.list(2)) ports.push_back(to_integer(port));
  agent(call).send(call.integer(0),
                   {.parcel = call.realm().state<Parcels>().take(), .text = call.text(1)}, ports,
                   call.flag(3) ? Agent::Way::back : Agent::Way::onward);
}

void send_text(Call call) {
  agent(call).send(call.integer(0), {.text = call.text(1)}, {}, Agent::Way::onward);
}

void count_letters(Call call) { call.give(agent(call).count_letters(call.integer(0))); }

void receive(Call call) {
  Agent::Receipt receipt = agent(call).receive(call.integer(0));
  if (!receipt.letter.parcel.bytes) {
    call.give(receipt.letter.text);
    return;
  }
  call.realm().state<Parcels>().stack.push_back(std::move(receipt.letter.parcel));
  if (receipt.ports.empty() && receipt.letter.text.empty()) return;
  call.give(std::array<Value, 2>{to_js(call.isolate(), receipt.letter.text),
                                 to_js(call.isolate(), receipt.ports)});
}

void is_drained(Call call) { call.give(agent(call).drained(call.integer(0))); }

void close_end(Call call) { agent(call).close(call.integer(0)); }

void* cell_address(Call call) {
  return call.bytes(0).subspan(static_cast<std::size_t>(call.number(1))).data();
}

void futex_wait(Call call) {
  const bool wide = call[2]->IsBigInt();
  const Agent::Cell cell{cell_address(call),
                         wide ? call[2].As<v8::BigInt>()->Int64Value() : call.integer(2), wide,
                         call[0].As<v8::ArrayBufferView>()->Buffer()->GetBackingStore()};
  const auto time =
      std::isinf(call.number(3)) ? std::nullopt : std::optional(from_milliseconds(call.number(3)));
  call.give(std::to_underlying(agent(call).wait(cell, time, call.integer(4))));
  if (call.realm().loop().stopped()) call.isolate()->TerminateExecution();
}

void futex_notify(Call call) {
  call.realm().world().share_memory();
  call.realm().world().sync();
  call.give(agent(call).notify(cell_address(call), call.number(2)));
}

void share_memory(Call call) { call.realm().world().share_memory(); }

void stop_loop(Call call) { call.realm().loop().stop_after_task(); }

constexpr std::array natives{
    native<start_worker>("startWorker"),
    native<stop_worker>("stopWorker"),
    native<join_worker>("joinWorker"),
    native<open_channel>("openChannel"),
    native<subscribe>("subscribe"),
    native<is_heard>("isHeard"),
    native<send>("send"),
    native<send_text>("sendText"),
    native<count_letters>("countLetters"),
    native<receive>("receive"),
    native<is_drained>("isDrained"),
    native<close_end>("closeEnd"),
    native<futex_wait>("futexWait"),
    native<futex_notify>("futexNotify"),
    native<share_memory>("shareMemory"),
    native<stop_loop>("stopAfterTask"),
};

}  // namespace

Natives agent_natives() { return natives; }

}  // namespace glassloop
