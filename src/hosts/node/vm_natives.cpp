// The contexts and scripts of node:vm. A context's globals are the properties of an object.
#include <array>

#include "hosts/natives.hpp"

namespace glassloop {

namespace {

using Name = v8::Local<v8::Name>;
template <typename Result>
using Access = const v8::PropertyCallbackInfo<Result>&;

v8::Local<v8::Object> holder(const auto& access) { return access.Data().template As<v8::Object>(); }
v8::Local<v8::Context> context(const auto& access) {
  return access.GetIsolate()->GetCurrentContext();
}

// An exception is on its way unless `done`, and V8 must then do nothing more.
v8::Intercepted pass_on(bool done) { return done ? v8::Intercepted::kNo : v8::Intercepted::kYes; }

v8::Intercepted get(Name name, Access<v8::Value> access) {
  const v8::Maybe<bool> own = holder(access)->Has(context(access), name);
  if (!own.FromMaybe(false)) return pass_on(own.IsJust());
  if (Value value; holder(access)->Get(context(access), name).ToLocal(&value)) {
    access.GetReturnValue().Set(value == holder(access) ? context(access)->Global().As<v8::Value>()
                                                        : value);
  }
  return v8::Intercepted::kYes;
}

v8::Intercepted describe(Name name, Access<v8::Value> access) {
  Value found;
  const bool done = holder(access)->GetOwnPropertyDescriptor(context(access), name).ToLocal(&found);
  if (!done || found->IsUndefined()) return pass_on(done);
  access.GetReturnValue().Set(found);
  return v8::Intercepted::kYes;
}

// The real object has what a context starts with, such as NaN, and what its scripts have declared.
bool really_is(v8::PropertyAttribute attribute, Name name, const auto& access) {
  const v8::Maybe<v8::PropertyAttribute> real =
      access.HolderV2()->GetRealNamedPropertyAttributes(context(access), name);
  return (real.FromMaybe(v8::None) & attribute) != 0;
}

v8::Intercepted set(Name name, Value value, Access<void> access) {
  if (really_is(v8::ReadOnly, name, access)) return v8::Intercepted::kNo;
  std::ignore = holder(access)->Set(context(access), name, value);
  return v8::Intercepted::kYes;
}

v8::Intercepted define(Name name, const v8::PropertyDescriptor& wanted, Access<void> access) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): V8 does not change it
  auto& descriptor = const_cast<v8::PropertyDescriptor&>(wanted);
  return pass_on(holder(access)->DefineProperty(context(access), name, descriptor).IsJust());
}

v8::Intercepted remove(Name name, Access<v8::Boolean> access) {
  if (really_is(v8::DontDelete, name, access)) return v8::Intercepted::kNo;
  return pass_on(holder(access)->Delete(context(access), name).IsJust());
}

void list(Access<v8::Array> access) {
  v8::Local<v8::Array> names;
  if (holder(access)
          ->GetOwnPropertyNames(context(access), v8::ALL_PROPERTIES,
                                v8::KeyConversionMode::kConvertToString)
          .ToLocal(&names)) {
    access.GetReturnValue().Set(names);
  }
}

v8::Local<v8::ObjectTemplate> forwarding_shape(Call call) {
  const auto shape = v8::ObjectTemplate::New(call.isolate());
  if (call[0]->IsObject()) {
    shape->SetHandler(
        v8::NamedPropertyHandlerConfiguration(get, set, describe, remove, list, define, call[0]));
  }
  return shape;
}

void forward_to(Call call) { call.give(forwarding_shape(call)->NewInstance(call.context())); }

void make_context(Call call) {
  const auto made = v8::Context::New(call.isolate(), nullptr, forwarding_shape(call));
  if (made.IsEmpty()) return;
  made->SetSecurityToken(call.context()->GetSecurityToken());
  made->AllowCodeGenerationFromStrings(call.flag(1));
  call.give(made->Global());
}

// The arguments are: a global object, the text, its name, and the line and column that it starts
// at.
v8::ScriptCompiler::Source source_of(Call call) {
  Sources& sources = call.realm().sources();
  const bool shifted = call.integer(3) != 0 || call.integer(4) != 0;
  if (!shifted && !sources.has(call.text(2)))
    sources.add(call.isolate(), call.string(2), call.string(1));
  return {call.string(1), v8::ScriptOrigin(call[2], call.integer(3), call.integer(4))};
}

v8::Local<v8::Context> context_of(Call call) {
  return call[0].As<v8::Object>()->GetCreationContextChecked(call.isolate());
}

void compile_in_context(Call call) {
  const auto inner = context_of(call);
  const v8::Context::Scope scope(inner);
  v8::ScriptCompiler::Source source = source_of(call);
  if (call[5]->IsArray()) {
    v8::LocalVector<v8::String> names(call.isolate());
    for (const Value name : call.list(5)) names.push_back(name.As<v8::String>());
    v8::LocalVector<v8::Object> scopes(call.isolate());
    for (const Value object : call.list(6)) scopes.push_back(object.As<v8::Object>());
    call.give(v8::ScriptCompiler::CompileFunction(inner, &source, names.size(), names.data(),
                                                  scopes.size(), scopes.data()));
  } else if (v8::Local<v8::Script> script;
             v8::ScriptCompiler::Compile(inner, &source).ToLocal(&script) && call.flag(5)) {
    call.give(script->Run(inner));
  }
}

constexpr std::array natives{native<forward_to>("forwardTo"), native<make_context>("makeContext"),
                             native<compile_in_context>("compileInContext")};

}  // namespace

Natives vm_natives() { return natives; }

}  // namespace glassloop
