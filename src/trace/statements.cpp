#include "trace/statements.hpp"

namespace glassloop::trace {

namespace {

constexpr std::size_t most_sites = std::size_t{1} << 18;

}  // namespace

Statements::Statements(Realm& realm, Recorder& recorder, Stacks& stacks)
    : realm_(&realm),
      recorder_(&recorder),
      stacks_(&stacks),
      store_(v8::ArrayBuffer::NewBackingStore(realm.isolate(), most_sites * sizeof(std::int32_t))),
      counters_(static_cast<std::int32_t*>(store_->Data()), most_sites) {}

Value Statements::counters() const {
  return v8::Int32Array::New(v8::ArrayBuffer::New(realm_->isolate(), store_), 0, most_sites);
}

void Statements::reserve(Call call) {
  const std::size_t first = sites_.size();
  const auto count = static_cast<std::size_t>(call.integer(0));
  if (first + count > most_sites) return;
  sites_.resize(first + count);
  std::ranges::fill(counters_.subspan(first, count), recorder_->options().repeats);
  call.give(first);
}

void Statements::add_file(Call call) {
  constexpr std::size_t site_fields = 5;
  const std::string name = call.text(0);
  const FileId file = stacks_->file(name);
  const auto sites = call.list(2);
  auto number = static_cast<std::size_t>(call.integer(1));
  for (std::size_t i = 0; i + site_fields <= sites.size(); i += site_fields) {
    const Place place{file, to_integer(sites[i]), to_integer(sites[i + 1]) + 1,
                      to_integer(sites[i + 2]), to_text(call.isolate(), sites[i + 3])};
    sites_.at(number++) = {.place = recorder_->log().place(place), .entry = sites[i + 4]->IsTrue()};
  }

  const auto numbers = call.list(3);
  std::vector<Sources::Insertion> insertions;
  for (std::size_t i = 0; i + 3 <= numbers.size(); i += 3) {
    insertions.push_back(
        {to_integer(numbers[i]), to_integer(numbers[i + 1]), to_integer(numbers[i + 2])});
  }
  realm_->sources().set_insertions(name, insertions);
}

void Statements::wear_out(std::size_t site) {
  if (!std::exchange(sites_[site].worn, true)) worn_.push_back(site);
  counters_[site] = 0;
}

void Statements::wants(Call call) {
  const auto number = static_cast<std::size_t>(call.integer(0));
  Site& site = sites_.at(number);
  const bool wanted = !site.worn && !recorder_->full() && !realm_->loop().stopped();
  // A worn probe fires again only when its count has run past the least integer.
  if (!wanted) site.overflow += site.worn ? (std::int64_t{1} << 31U) + 1 : 1;
  if (!wanted || counters_[number] == 0) wear_out(number);
  call.give(wanted);
}

void Statements::step(Call call) {
  const Site& site = sites_.at(static_cast<std::size_t>(call.integer(0)));
  const Place& place = recorder_->log().at(site.place);
  // A folded call may have entered the same function again.
  folded_since_ = folded_since_ ||
                  std::ranges::any_of(worn_, [&](std::size_t worn) { return counters_[worn] < 0; });
  const Activation now{__builtin_frame_address(0), place.function, recorder_->jobs_started()};
  if (site.entry || now != activation_ || std::exchange(folded_since_, false)) {
    callers_ = stacks_->callers();
    activation_ = now;
  }
  recorder_->statement({.type = site.entry ? EventType::call : EventType::statement,
                        .place = site.place,
                        .numbers = {callers_},
                        .texts = {call.text(1), call.text(2)}});
}

Folded Statements::take_folded() {
  Folded folded;
  for (const std::size_t number : worn_) {
    if (counters_[number] >= 0 && sites_[number].overflow == 0) continue;
    Site& site = sites_[number];
    const std::int64_t count =
        std::exchange(site.overflow, 0) - std::exchange(counters_[number], 0);
    folded_since_ = true;
    folded.repeats = std::max(folded.repeats, count);
    const auto position = [&](PlaceId id) {
      return std::pair(recorder_->log().at(id).file, recorder_->log().at(id).line);
    };
    if (folded.first == 0 || position(site.place) < position(folded.first))
      folded.first = site.place;
    if (folded.last == 0 || position(site.place) > position(folded.last)) folded.last = site.place;
  }
  return folded;
}

}  // namespace glassloop::trace
