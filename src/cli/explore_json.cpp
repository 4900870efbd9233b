#include <nlohmann/json.hpp>
#include <ranges>

#include "cli/explore_report.hpp"

namespace glassloop {

using explore::Exploration;
using explore::Found;
using explore::Outcome;

namespace {

using Json = nlohmann::ordered_json;
constexpr int version = 1;

Json or_null(const auto& value) { return value ? Json(*value) : Json(); }

Json to_json(const Found& found) {
  const Outcome& outcome = found.outcome;
  return {{"stdout", explore::lines_of(outcome.out)},
          {"stderr", explore::lines_of(outcome.error)},
          {"exit", outcome.end == Outcome::End::endless ? Json() : Json(outcome.exit)},
          {"ending", Outcome::end_names.at(std::to_underlying(outcome.end))},
          {"fails", outcome.fails()},
          {"cause", outcome.fails() ? Json(outcome.cause) : Json()},
          {"usual", found.usual},
          {"count", found.count},
          {"first_run", found.first_run},
          {"schedule", to_text(found.schedule)},
          {"departures", found.departures}};
}

std::string text_of(const Json& lines) {
  std::string text;
  for (const Json& line : lines) text.append(line.get_ref<const std::string&>()) += '\n';
  return text;
}

template <typename Enumeration>
Enumeration named(const auto& names, const Json& name) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) throw std::invalid_argument(name.dump() + " is not known");
  return static_cast<Enumeration>(found - names.begin());
}

Found found_from(const Json& json) {
  const auto schedule = parse_schedule(json.at("schedule").get<std::string>());
  if (!schedule) throw std::invalid_argument(schedule.error());
  return {
      .outcome = {.out = text_of(json.at("stdout")),
                  .error = text_of(json.at("stderr")),
                  .end = named<Outcome::End>(Outcome::end_names, json.at("ending")),
                  .exit = json.at("exit").is_null() ? 0 : json.at("exit").get<int>(),
                  .cause = json.at("cause").is_null() ? "" : json.at("cause").get<std::string>()},
      .count = json.at("count"),
      .first_run = json.at("first_run"),
      .schedule = *schedule,
      .departures = json.at("departures"),
      .usual = json.at("usual")};
}

ExploreReport report_from(const Json& json) {
  if (json.at("version") != version) {
    throw std::invalid_argument(std::format("it has version {}, and this release reads {}",
                                            json.at("version").dump(), version));
  }
  Exploration it{.unlisted_runs = json.at("unlisted_runs"),
                 .unrepeatable = json.at("unrepeatable"),
                 .runs = json.at("runs"),
                 .random_runs = json.at("random_runs"),
                 .exhaustive = json.at("depth").is_null(),
                 .depth = json.at("depth").is_null() ? 0 : json.at("depth").get<std::uint64_t>(),
                 .stop = named<Exploration::Stop>(Exploration::stop_names, json.at("stopped_by")),
                 .browser = json.at("host") == "browser",
                 .seed = std::stoull(json.at("seed").get<std::string>()),
                 .lateness = Milliseconds(json.at("lateness").get<std::uint32_t>()),
                 .expect_one = json.at("expect_one"),
                 .shards = json.at("shards"),
                 .shard_count = json.at("shard_count")};
  if (!json.at("tasks").is_null()) it.tasks = json.at("tasks").get<std::uint64_t>();
  for (const Json& outcome : json.at("outcomes")) it.outcomes.push_back(found_from(outcome));
  return {std::move(it), json.at("arguments")};
}

}  // namespace

std::string exploration_as_json(const ExploreReport& report) {
  const Exploration& it = report.exploration;
  Json outcomes = Json::array();
  for (const Found& found : it.outcomes) outcomes.push_back(to_json(found));
  const Json json{{"version", version},
                  {"verdict", verdict_of(it)},
                  {"extent", extent_of(it)},
                  {"runs", it.runs},
                  {"exhaustive", it.exhaustive && it.shards.size() == it.shard_count && !it.tasks},
                  {"first_failure_run", or_null(it.first_failure_run())},
                  {"depth", it.exhaustive ? Json() : Json(it.depth)},
                  {"random_runs", it.random_runs},
                  {"unlisted_runs", it.unlisted_runs},
                  {"unrepeatable", it.unrepeatable},
                  {"stopped_by", Exploration::stop_names.at(std::to_underlying(it.stop))},
                  {"tasks", or_null(it.tasks)},
                  {"host", it.browser ? "browser" : "node"},
                  {"seed", std::to_string(it.seed)},
                  {"lateness", it.lateness.count()},
                  {"expect_one", it.expect_one},
                  {"shards", it.shards},
                  {"shard_count", it.shard_count},
                  {"arguments", report.arguments},
                  {"outcomes", std::move(outcomes)}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::expected<ExploreReport, std::string> parse_exploration(std::string_view json) {
  try {
    return report_from(Json::parse(json));
  } catch (const Json::exception&) {
    return std::unexpected("it is not what `explore --format json` writes");
  } catch (const std::logic_error& error) {
    return std::unexpected(error.what());
  }
}

}  // namespace glassloop
