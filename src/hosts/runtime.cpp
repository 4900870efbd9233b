#include "hosts/runtime.hpp"

#include <pthread.h>
#include <strings.h>
#include <unistd.h>

#include <filesystem>
#include <memory>

#include "agents/agent.hpp"
#include "engine/realm.hpp"
#include "glassloop/browser_loop.hpp"
#include "glassloop/node_loop.hpp"
#include "hosts/snapshots.hpp"
#include "world/disk.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop {

namespace {

// The `Settings` of hosts/native.ts.
Value settings(Realm& realm, const Script& script) {
  v8::Isolate* isolate = realm.isolate();
  const Value undefined = v8::Undefined(isolate);
  const bool simulated = realm.world().simulated();
  const std::chrono::duration<double, std::milli> origin =
      std::chrono::floor<std::chrono::microseconds>(realm.world().origin().time_since_epoch());
  const auto click = [&](const Click& one) {
    return make_record(isolate, {{"selector", to_js(isolate, one.selector)},
                                 {"at", to_js(isolate, one.at.count())},
                                 {"fromStart", to_js(isolate, one.from_start)}});
  };
  return make_record(
      isolate,
      {{"name", to_js(isolate, script.name)},
       {"text", script.text ? to_js(isolate, *script.text).As<v8::Value>() : undefined},
       {"arguments", to_js(isolate, script.arguments)},
       {"nodeOptions", to_js(isolate, script.node_options)},
       {"environment", to_js(isolate, script.environment)},
       {"directory", to_js(isolate, script.directory)},
       {"programPath", to_js(isolate, script.program_path)},
       {"processId", to_js(isolate, simulated ? SimulatedWorld::process_id : ::getpid())},
       {"parentId", to_js(isolate, simulated ? 1 : ::getppid())},
       {"seed", script.seed ? v8::BigInt::NewFromUnsigned(isolate, *script.seed).As<v8::Value>()
                            : undefined},
       {"clicks", to_js(isolate, script.clicks | std::views::transform(click))},
       {"agent", to_js(isolate, Agent::of(realm).id())},
       {"isolated", to_js(isolate, script.isolated)},
       {"staged", to_js(isolate, script.staged)},
       {"paced", to_js(isolate, script.paced)},
       {"timeOrigin", to_js(isolate, origin.count())},
       {"simulated", to_js(isolate, simulated)},
       {"observed", to_js(isolate, realm.loop().observed())},
       {"watch", realm.watcher() ? realm.watcher()->attach(realm) : undefined}});
}

Ending ending_of(Realm& realm) {
  realm.guard().stop_watching();
  const Limit passed = realm.guard().passed();
  // A script can end while the interrupt that would stop it is still on its way.
  if (passed != Limit::memory && (realm.exit_status() || !realm.loop().stopped())) {
    return {.status = realm.exit_status().value_or(0),
            .refusal = realm.refusal(),
            .wrong_host = realm.wrong_host()};
  }
  Ending ending{.cause = Ending::Cause::stranded,
                .where = realm.guard().where(),
                .holders = realm.loop().holders()};
  if (passed == Limit::time) ending.cause = Ending::Cause::out_of_time;
  if (passed == Limit::memory) ending.cause = Ending::Cause::out_of_memory;
  if (passed == Limit::request) ending.cause = Ending::Cause::interrupted;
  return ending;
}

// Node gives a worker four times the stack that V8 takes by itself.
void deepen_stack(v8::Isolate* isolate) {
  constexpr std::size_t depth = std::size_t{4} << 20;
  pthread_attr_t thread;
  void* bottom = nullptr;
  std::size_t size = 0;
  if (::pthread_getattr_np(::pthread_self(), &thread) != 0) return;
  ::pthread_attr_getstack(&thread, &bottom, &size);
  ::pthread_attr_destroy(&thread);
  if (size >= depth * 2)
    isolate->SetStackLimit(reinterpret_cast<std::uintptr_t>(bottom) + size - depth);
}

Snapshot snapshot_for(Host host, const Agent& agent) {
  if (host == Host::node) return node_snapshot();
  return agent.id() == 0 ? browser_snapshot() : worker_snapshot();
}

void animate(BrowserLoop& loop, const Agent& agent, const World& world) {
  loop.animate([&] {
    return world.now() < TimePoint(longest_animation) && (loop.alive() || agent.others_busy());
  });
}

void note_blocked_agents(Realm& realm, Agent& agent, Ending& ending) {
  // Workers that all wait on one cell are how a page keeps a pool, and a click could wake them.
  const auto [words, cells] = agent.blocked_agents();
  ending.blocked = words;
  if (!words.empty() && cells > 1) ending.cause = Ending::Cause::stranded;
  if (realm.watcher() && ending.cause == Ending::Cause::stranded && !words.empty())
    realm.watcher()->deadlocked(words);
}

Ending run_agent(Agent& agent, const Script& script, const Surroundings& surroundings) {
  const bool node = script.host == Host::node;
  const Seams seams{surroundings.world, surroundings.chooser, surroundings.observer};
  Realm realm(node ? std::unique_ptr<Loop>(std::make_unique<NodeLoop>(seams))
                   : std::make_unique<BrowserLoop>(seams),
              {.snapshot = snapshot_for(script.host, agent),
               .world = surroundings.world,
               .output = surroundings.output,
               .watcher = surroundings.watcher,
               .limits = surroundings.limits,
               .may_block = node || agent.id() != 0,
               .used = surroundings.spare ? std::move(*surroundings.spare) : nullptr});
  const Realm::Scope scope(realm);
  Loop& loop = realm.loop();
  agent.attach(realm);
  surroundings.world->set_input(script.input);
  if (node && agent.id() != 0) deepen_stack(realm.isolate());

  if (node) static_cast<NodeLoop&>(loop).on_before_exit([&] { realm.enter(Hook::before_exit); });
  if (!node && script.animated)
    animate(static_cast<BrowserLoop&>(loop), agent, *surroundings.world);
  const Value given = settings(realm, script);
  Callback start = [&] { realm.enter(Hook::start, {given}); };
  // Node runs a worker's script on receiving a message, and so in the poll phase.
  if (agent.id() == 0) {
    loop.run_now(JobKind::script, std::move(start));
  } else {
    loop.post_from_any_thread(JobKind::script, std::move(start));
  }
  loop.run();
  while (!node && agent.rest()) loop.run();
  const bool emptied = !loop.stopped();
  if (node && emptied) {
    loop.run_now(JobKind::exit, [&] { realm.enter(Hook::exit); });
    realm.enter(Hook::finish);
  }
  if (agent.id() == 0 && realm.exit_status()) surroundings.world->finish_work();
  surroundings.world->settle();
  if (!node && emptied && surroundings.closing_frame) static_cast<BrowserLoop&>(loop).render_last();

  Ending ending = ending_of(realm);
  if (agent.id() == 0 && (loop.stranded() || (!node && emptied)))
    note_blocked_agents(realm, agent, ending);
  if (realm.watcher()) realm.watcher()->detach(emptied);
  agent.detach();
  if (surroundings.spare && !agent.has_interrupt()) *surroundings.spare = realm.release();
  return ending;
}

}  // namespace

std::string current_line() {
  v8::Isolate* isolate = v8::Isolate::TryGetCurrent();
  Realm* realm = isolate ? Realm::find(isolate) : nullptr;
  if (!realm) return {};
  const v8::HandleScope handles(isolate);
  return realm->sources().line_in_words(isolate);
}

bool is_page(const std::string& name) {
  const std::string extension = std::filesystem::path(name).extension();
  return ::strcasecmp(extension.c_str(), ".html") == 0 ||
         ::strcasecmp(extension.c_str(), ".htm") == 0;
}

Ending run_script(const Script& script, const Surroundings& surroundings) {
  const auto run = [&](Agent& agent, const Script& own, const Surroundings& around) {
    const RunAgent plainly = [&](const Surroundings& given) {
      return run_agent(agent, own, given);
    };
    return surroundings.around_agent ? surroundings.around_agent(agent.id(), around, plainly)
                                     : plainly(around);
  };
  surroundings.world->disk().begin(script.directory, script.seed.value_or(0));
  Cluster cluster{.chooser = surroundings.chooser};
  cluster.run_worker = [&](Agent& agent, const Launch& launch) -> std::optional<int> {
    Script own{.host = script.host,
               .name = launch.name,
               .program_path = script.program_path,
               .isolated = script.isolated,
               .paced = script.paced};
    if (script.seed) own.seed = *script.seed + (static_cast<std::uint64_t>(agent.id()) << 32U);
    const Ending ending =
        run(agent, own,
            {.world = &agent.world(),
             .output = surroundings.output,
             .chooser = surroundings.chooser,
             .limits = {.memory = launch.memory ? launch.memory : surroundings.limits.memory,
                        .stop_request = agent.stop_request()}});
    if (ending.cause == Ending::Cause::out_of_memory) return std::nullopt;
    return ending.cause == Ending::Cause::finished ? ending.status : 1;
  };
  Agent main(cluster, *surroundings.world);
  return run(main, script, surroundings);
}

}  // namespace glassloop
