#include "engine/modules.hpp"

#include <algorithm>
#include <array>

#include "engine/compile.hpp"

namespace glassloop {

namespace {

using ModuleRef = v8::Local<v8::Module>;

Realm& current_realm() { return *Realm::find(v8::Isolate::GetCurrent()); }

Value id_value(Realm& realm, ModuleRef module) {
  return to_js(realm.isolate(), realm.modules().id_of(module));
}

// Keys and values, alternating. V8 follows each pair with a position in a static import.
Value attribute_list(v8::Isolate* isolate, v8::Local<v8::FixedArray> attributes, int stride) {
  v8::LocalVector<v8::Value> items(isolate);
  for (int i = 0; i < attributes->Length(); ++i) {
    if (i % stride < 2) items.push_back(attributes->Get(i).As<v8::Value>());
  }
  return to_js(isolate, items);
}

v8::MaybeLocal<v8::Promise> on_dynamic_import(v8::Local<v8::Context> /*context*/,
                                              v8::Local<v8::Data> /*options*/, Value referrer,
                                              v8::Local<v8::String> specifier,
                                              v8::Local<v8::FixedArray> attributes) {
  Realm& realm = current_realm();
  Value promise;
  const Value list = attribute_list(realm.isolate(), attributes, 2);
  if (!realm.ask(Hook::import_dynamically, {specifier, referrer, list}).ToLocal(&promise))
    return {};
  return promise.As<v8::Promise>();
}

void on_import_meta(v8::Local<v8::Context> /*context*/, ModuleRef module,
                    v8::Local<v8::Object> meta) {
  Realm& realm = current_realm();
  realm.ask(Hook::import_meta, {id_value(realm, module), meta});
}

v8::MaybeLocal<v8::Module> on_resolve(v8::Local<v8::Context> /*context*/, std::size_t request,
                                      ModuleRef referrer) {
  Realm& realm = current_realm();
  Modules& modules = realm.modules();
  return modules.get(realm.isolate(), modules.dependencies(modules.id_of(referrer)).at(request));
}

// The hook runs the module's code, and sets its exports.
v8::MaybeLocal<v8::Value> on_evaluate_synthetic(v8::Local<v8::Context> context, ModuleRef module) {
  Realm& realm = current_realm();
  v8::Local<v8::Promise::Resolver> done;
  if (realm.ask(Hook::evaluate_synthetic, {id_value(realm, module)}).IsEmpty() ||
      !v8::Promise::Resolver::New(context).ToLocal(&done) ||
      done->Resolve(context, v8::Undefined(realm.isolate())).IsNothing()) {
    return {};
  }
  return done->GetPromise();
}

std::size_t id_at(Call call, int index) { return static_cast<std::size_t>(call.integer(index)); }

ModuleRef module_of(Call call) {
  return call.realm().modules().get(call.isolate(), id_at(call, 0));
}

void compile_module(Call call) {
  const auto compiled =
      compile_users<v8::Module>(call, SourceKind::module, [&](v8::Local<v8::String> text) {
        const v8::ScriptOrigin origin(call[1], 0, 0, false, -1, {}, false, false,
                                      /*is_module=*/true);
        v8::ScriptCompiler::Source source(text, origin);
        return v8::ScriptCompiler::CompileModule(call.isolate(), &source);
      });
  if (ModuleRef module; compiled.ToLocal(&module)) {
    call.give(call.realm().modules().add(call.isolate(), module));
  }
}

void create_synthetic_module(Call call) {
  v8::LocalVector<v8::String> names(call.isolate());
  for (const Value name : call.list(1)) names.push_back(name.As<v8::String>());
  const ModuleRef module = v8::Module::CreateSyntheticModule(
      call.isolate(), call.string(0), {names.data(), names.size()}, on_evaluate_synthetic);
  call.give(call.realm().modules().add(call.isolate(), module));
}

void set_module_export(Call call) {
  call.give(
      module_of(call)->SetSyntheticModuleExport(call.isolate(), call.string(1), call[2]).IsJust());
}

void module_requests(Call call) {
  v8::Isolate* isolate = call.isolate();
  const ModuleRef module = module_of(call);
  const auto requests = module->GetModuleRequests();
  v8::LocalVector<v8::Value> records(isolate);
  for (int i = 0; i < requests->Length(); ++i) {
    const auto request = requests->Get(i).As<v8::ModuleRequest>();
    v8::Location at = module->SourceOffsetToLocation(request->GetSourceOffset());
    records.push_back(make_record(
        isolate, {{"specifier", request->GetSpecifier()},
                  {"attributes", attribute_list(isolate, request->GetImportAttributes(), 3)},
                  {"line", to_js(isolate, at.GetLineNumber() + 1)},
                  {"column", to_js(isolate, at.GetColumnNumber())}}));
  }
  call.give(records);
}

void link_module(Call call) {
  std::vector<std::size_t>& dependencies = call.realm().modules().dependencies(id_at(call, 0));
  dependencies.clear();
  for (const Value id : call.list(1)) dependencies.push_back(id.As<v8::Uint32>()->Value());
}

void instantiate_module(Call call) {
  call.give(module_of(call)->InstantiateModule(call.context(), on_resolve).IsJust());
}

void evaluate_module(Call call) { call.give(module_of(call)->Evaluate(call.context())); }

void module_status(Call call) { call.give(static_cast<int>(module_of(call)->GetStatus())); }

void module_namespace(Call call) { call.give(module_of(call)->GetModuleNamespace()); }

void module_exception(Call call) { call.give(module_of(call)->GetException()); }

void is_graph_async(Call call) { call.give(module_of(call)->IsGraphAsync()); }

void stalled_awaits(Call call) {
  v8::LocalVector<v8::Value> origins(call.isolate());
  for (const auto message :
       module_of(call)->GetStalledTopLevelAwaitMessages(call.isolate()).second) {
    origins.push_back(call.realm().sources().origin(call.isolate(), message));
  }
  call.give(origins);
}

constexpr std::array natives{
    native<compile_module>("compileModule"),
    native<create_synthetic_module>("createSyntheticModule"),
    native<set_module_export>("setModuleExport"),
    native<module_requests>("moduleRequests"),
    native<link_module>("linkModule"),
    native<instantiate_module>("instantiateModule"),
    native<evaluate_module>("evaluateModule"),
    native<module_status>("moduleStatus"),
    native<module_namespace>("moduleNamespace"),
    native<module_exception>("moduleException"),
    native<is_graph_async>("isGraphAsync"),
    native<stalled_awaits>("stalledAwaits"),
};

}  // namespace

Natives module_natives() { return natives; }

void Modules::install_callbacks(v8::Isolate* isolate) {
  isolate->SetHostImportModuleDynamicallyCallback(on_dynamic_import);
  isolate->SetHostInitializeImportMetaObjectCallback(on_import_meta);
}

std::size_t Modules::add(v8::Isolate* isolate, ModuleRef module) {
  ids_by_hash_.emplace(module->GetIdentityHash(), records_.size());
  records_.emplace_back().module.Reset(isolate, module);
  return records_.size() - 1;
}

ModuleRef Modules::get(v8::Isolate* isolate, std::size_t id) const {
  return records_.at(id).module.Get(isolate);
}

std::size_t Modules::id_of(ModuleRef module) const {
  const auto [first, last] = ids_by_hash_.equal_range(module->GetIdentityHash());
  return std::find_if(first, last,
                      [&](const auto& entry) { return records_[entry.second].module == module; })
      ->second;
}

}  // namespace glassloop
