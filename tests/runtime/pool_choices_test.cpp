// Which orders the Chooser can get from the simulated thread pool, and which it cannot.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "hosts/runtime.hpp"
#include "world/simulated/simulated_world.hpp"

namespace glassloop::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

struct Capture final : Output {
  std::string text;
  void write(Stream /*stream*/, std::string_view more) override { text += more; }
};

/// The option to take, by the choice's place among those of the pool.
using Departures = std::map<std::size_t, std::size_t>;

class Following final : public Chooser {
 public:
  explicit Following(Departures departures) : departures_(std::move(departures)) {}

  std::size_t choose(const Choice& choice) override {
    if (!name(choice.kind).starts_with("pool")) return 0;
    for (const Option& option : choice.options) EXPECT_LE(option.delay, lateness());
    widths.push_back(choice.options.size());
    const auto found = departures_.find(widths.size() - 1);
    return found == departures_.end() ? 0 : found->second;
  }
  [[nodiscard]] bool wants_words() const override { return true; }
  void told(ChoiceKind /*kind*/, std::uint64_t /*nth*/, std::string_view words) override {
    sentences.emplace_back(words);
  }

  std::vector<std::size_t> widths;
  std::vector<std::string> sentences;

 private:
  Departures departures_;
};

// Runs every schedule with up to so many departures.
class Search {
 public:
  Search(std::string_view code, std::size_t depth)
      : code_(
            "const fs = require('fs'), o = [], p = (x) => () => o.push(x);"
            "process.on('exit', () => fs.writeSync(1, o.join(' ')));"
            "process.chdir(fs.mkdtempSync('/tmp/')); fs.writeFileSync('f', 'old');\n" +
            std::string(code)) {
    visit({}, depth);
  }

  std::string usual;
  std::set<std::string> outcomes;
  std::set<std::string> sentences;
  int runs = 0;

 private:
  void visit(const Departures& departures, std::size_t depth) {
    SimulatedWorld world{Charges{}};
    Following chooser(departures);
    Capture output;
    run_script({.name = "[eval]", .text = code_, .directory = "/"},
               {.world = &world, .output = &output, .chooser = &chooser});
    if (++runs == 1) usual = output.text;
    outcomes.insert(output.text);
    sentences.insert_range(chooser.sentences);
    const std::size_t first = departures.empty() ? 0 : departures.rbegin()->first + 1;
    for (std::size_t at = first; departures.size() < depth && at < chooser.widths.size(); ++at) {
      for (Departures more = departures; ++more[at] < chooser.widths[at];) visit(more, depth);
    }
  }

  std::string code_;
};

TEST(PoolChoices, AReaderCanComeBetweenTheStepsOfAWrite) {
  const Search search(
      "fs.writeFile('f', 'new', () => {});\n"
      "fs.readFile('f', 'utf8', (_, text) => o.push(`[${text}]`));",
      1);
  EXPECT_EQ(search.usual, "[new]");
  EXPECT_THAT(search.outcomes, ElementsAre("[]", "[new]", "[old]"));
  EXPECT_THAT(search.sentences, Contains("the write in the writeFile of f on line 2 takes effect "
                                         "after the readFile of f on line 3"));
}

TEST(PoolChoices, OneDepartureTearsAReadThatBeganLongBefore) {
  const Search search(
      "fs.readFile('f', 'utf8', (_, text) => o.push(`[${text}]`));"
      "fs.mkdir('.', () => fs.stat('.', () => fs.writeFile('f', 'new', () => {})));",
      1);
  EXPECT_THAT(search.outcomes, ElementsAre("[]", "[new]", "[old]"));
}

TEST(PoolChoices, AnEffectAndItsReportArePlacedApart) {
  const Search search(
      "fs.unlink('f', p('report')); setTimeout(() => o.push(fs.existsSync('f')), 5);", 1);
  EXPECT_THAT(search.outcomes, ElementsAre("false report", "report false", "true report"));
}

TEST(PoolChoices, AnEffectCanComeInTheMiddleOfTheScript) {
  const Search search("fs.unlink('f', () => {}); o.push(fs.existsSync('f'));", 1);
  EXPECT_EQ(search.usual, "true");
  EXPECT_THAT(search.outcomes, ElementsAre("false", "true"));
}

TEST(PoolChoices, AResultCanMakeOrMissAPoll) {
  for (const char* code : {"fs.stat('f', p('stat')); setImmediate(p('immediate'));",
                           "setImmediate(p('immediate')); fs.stat('f', p('stat'));"}) {
    EXPECT_THAT(Search(code, 1).outcomes, ElementsAre("immediate stat", "stat immediate"));
  }
}

TEST(PoolChoices, AResultCannotJoinThePollThatAskedForIt) {
  const Search search(
      "fs.stat('f', () => { fs.stat('f', p('stat')); setImmediate(p('immediate')); });", 2);
  EXPECT_THAT(search.outcomes, ElementsAre("immediate stat"));
}

TEST(PoolChoices, AFifthJobWaitsForAThread) {
  const Search search("for (const n of [1, 2, 3, 4, 5]) fs.stat('f', p(n));", 1);
  EXPECT_EQ(search.usual, "1 2 3 4 5");
  EXPECT_THAT(search.outcomes, Contains("2 3 4 5 1"));
  for (const std::string& order : search.outcomes) EXPECT_NE(order.front(), '5');
}

TEST(PoolChoices, LatenessBoundsADelay) {
  const Search near("fs.stat('f', p('stat')); setTimeout(p('timer'), 15);", 2);
  EXPECT_THAT(near.outcomes, ElementsAre("stat timer", "timer stat"));
  const Search far("fs.stat('f', p('stat')); setTimeout(p('timer'), 25);", 2);
  EXPECT_THAT(far.outcomes, ElementsAre("stat timer"));
}

TEST(PoolChoices, OneThingAtATimeLeavesNothingToChoose) {
  const Search search(
      "(async () => { await fs.promises.writeFile('g', 'x'); await fs.promises.rename('g', 'h');"
      "o.push(await fs.promises.readFile('h', 'utf8')); })();",
      1);
  EXPECT_EQ(search.usual, "x");
  EXPECT_EQ(search.runs, 1);
}

}  // namespace
}  // namespace glassloop::test
