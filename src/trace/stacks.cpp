#include "trace/stacks.hpp"

#include <ranges>
#include <vector>

namespace glassloop::trace {

namespace {

constexpr int near_frames = 4;
constexpr int most_frames = 32;

// "(host)", "(WebAssembly)", "node_modules/name", or nothing for a file of the user's.
std::string group_of(const std::string& file) {
  if (file.starts_with(internal_scheme)) return "(host)";
  if (file.starts_with("wasm://")) return "(WebAssembly)";
  constexpr std::string_view folder = "node_modules/";
  const std::size_t start = file.rfind("/" + std::string(folder));
  if (start == std::string::npos) return "";
  std::size_t end = file.find('/', start + 1 + folder.size());
  if (file[start + 1 + folder.size()] == '@') end = file.find('/', end + 1);
  return file.substr(start + 1, end - start - 1);
}

}  // namespace

FileId Stacks::file(const std::string& name) {
  const FileId known = log_->find_file(name);
  return known != 0 ? known : log_->file(name, realm_->sources().text(realm_->isolate(), name));
}

Stacks::Frame Stacks::resolve(v8::Local<v8::StackFrame> frame) {
  const std::uint64_t key = (static_cast<std::uint64_t>(frame->GetScriptId()) << 32U) |
                            static_cast<std::uint32_t>(frame->GetSourcePosition());
  const auto [entry, added] = frames_.try_emplace(key);
  if (!added) return entry->second;
  const Position at = realm_->sources().position(realm_->isolate(), frame);
  if (at.file.empty()) return entry->second;
  if (std::string group = group_of(at.file); !group.empty()) {
    return entry->second = {log_->place({.function = std::move(group)}), false};
  }
  const std::string function = to_text(realm_->isolate(), frame->GetFunctionName());
  return entry->second = {log_->place({file(at.file), at.line, at.column + 1, at.line, function}),
                          true};
}

PlaceId Stacks::top() {
  v8::Isolate* isolate = realm_->isolate();
  const v8::HandleScope handles(isolate);
  for (const int limit : {near_frames, most_frames}) {
    const auto stack = v8::StackTrace::CurrentStackTrace(isolate, limit, v8::StackTrace::kOverview);
    for (int i = 0; i < stack->GetFrameCount(); ++i) {
      const Frame frame = resolve(stack->GetFrame(isolate, static_cast<std::uint32_t>(i)));
      direct_ = frame.users && i == 0;
      if (frame.users) return frame.place;
    }
    if (stack->GetFrameCount() < limit) break;
  }
  direct_ = false;
  return 0;
}

Line Stacks::sample() {
  v8::Isolate* isolate = realm_->isolate();
  const v8::HandleScope handles(isolate);
  const auto stack =
      v8::StackTrace::CurrentStackTrace(isolate, most_frames, v8::StackTrace::kOverview);
  for (int i = 0; i < stack->GetFrameCount(); ++i) {
    const auto frame = stack->GetFrame(isolate, static_cast<std::uint32_t>(i));
    const std::string name = to_text(isolate, frame->GetScriptName());
    if (!name.empty() && group_of(name).empty()) return {file(name), frame->GetLineNumber()};
  }
  return {};
}

StackId Stacks::callers() {
  v8::Isolate* isolate = realm_->isolate();
  const v8::HandleScope handles(isolate);
  const auto stack =
      v8::StackTrace::CurrentStackTrace(isolate, most_frames, v8::StackTrace::kOverview);
  std::vector<PlaceId> places;
  bool passed_innermost = false;
  for (int i = 0; i < stack->GetFrameCount(); ++i) {
    const Frame frame = resolve(stack->GetFrame(isolate, static_cast<std::uint32_t>(i)));
    const bool same_group = !frame.users && !places.empty() && places.back() == frame.place;
    if (passed_innermost && frame.place != 0 && !same_group) places.push_back(frame.place);
    passed_innermost = passed_innermost || frame.users;
  }
  if (stack->GetFrameCount() == most_frames) {
    places.push_back(log_->place({.function = "(more frames)"}));
  } else if (!places.empty() && log_->at(places.back()).function == "(host)") {
    places.pop_back();  // every job is called by the host
  }
  StackId id = 0;
  for (const PlaceId place : places | std::views::reverse) id = log_->stack(id, place);
  return id;
}

}  // namespace glassloop::trace
