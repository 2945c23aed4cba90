#include "sweep/command.hpp"

#include <jostle/core/error.hpp>
#include <jostle/outbreak/simulation.hpp>

#include "output/drafts.hpp"
#include "output/progress.hpp"
#include "sweep/ledger.hpp"
#include "sweep/report.hpp"

#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>

namespace jostle::cli {
namespace {

struct Job {
  const Combination* combination = nullptr;
  std::uint64_t seed = 0;
};

// Seed by seed, so that a sweep that is stopped has covered every combination alike.
std::vector<Job> unfinished_jobs(const Plan& plan, const Ledger& ledger) {
  std::vector<Job> jobs;
  for (std::uint64_t i = 0; i < plan.seeds; ++i) {
    for (const Combination& combination : plan.combinations) {
      const std::uint64_t seed = plan.scenario.seed + i;
      if (ledger.find(combination, seed) == nullptr) jobs.push_back({&combination, seed});
    }
  }
  return jobs;
}

// Does the jobs, one to a thread, until they are done, one fails, or the user stops them.
class Workshop {
 public:
  Workshop(const Plan& plan, Ledger& ledger)
      : plan_(plan), ledger_(ledger), jobs_(unfinished_jobs(plan, ledger)) {}

  [[nodiscard]] std::size_t jobs() const { return jobs_.size(); }
  [[nodiscard]] std::size_t done() const { return done_; }

  void run(int threads) {
    show_progress();
    {
      std::vector<std::jthread> others;
      try {
        for (int i = 1; i < threads && i < std::ssize(jobs_); ++i) others.emplace_back([this] { work(); });
      } catch (const std::system_error&) {
        // The system has no more threads to give, so those that there are do all the work.
      }
      work();
    }
    progress_.show("");
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  [[nodiscard]] bool should_stop() const { return has_failed_ || interruption() != 0; }

  void work() {
    try {
      for (std::size_t job = next_++; job < jobs_.size() && !should_stop(); job = next_++) {
        const std::optional<Ending> ending = simulate(jobs_[job]);
        if (!ending) return;
        const std::lock_guard lock(mutex_);
        ledger_.add(*jobs_[job].combination, jobs_[job].seed, *ending);
        ++done_;
        if (progress_.is_due()) show_progress();
      }
    } catch (...) {
      if (!has_failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  [[nodiscard]] std::optional<Ending> simulate(const Job& job) const {
    outbreak::Scenario scenario = job.combination->scenario;
    scenario.seed = job.seed;
    scenario.trajectory_every = 0;  // A sweep writes none.
    try {
      outbreak::Simulation simulation(scenario, {.threads = 1});
      while (!simulation.is_finished()) {
        if (should_stop()) return std::nullopt;
        simulation.step();
      }
      return outbreak::ending_of(simulation);
    } catch (const Error& error) {
      throw Error(fmt::format("with seed={}{}{}: {}", job.seed, plan_.keys.empty() ? "" : ", ",
                              plan_.describe(*job.combination), error.what()));
    }
  }

  void show_progress() {
    std::string line = fmt::format("{} of {} runs done", done_, jobs_.size());
    if (done_ > 0) {
      const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
      line += fmt::format(", about {:.0f} s left",
                          seconds / static_cast<double>(done_) * static_cast<double>(jobs_.size() - done_));
    }
    progress_.show(line);
  }

  const Plan& plan_;
  Ledger& ledger_;
  std::vector<Job> jobs_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr failure_;
  std::mutex mutex_;  // Guards the ledger and what follows.
  std::size_t done_ = 0;
  Progress progress_;
};

}  // namespace

void run_sweep(const SweepArguments& arguments) {
  const Plan plan = make_plan(arguments);
  const Folder folder(arguments.out);
  Ledger ledger(folder, plan, arguments);
  defer_interruptions();
  Workshop workshop(plan, ledger);
  workshop.run(arguments.threads > 0 ? arguments.threads
                                     : static_cast<int>(std::thread::hardware_concurrency()));

  FileSet files(folder);
  ledger.add_files(files);
  add_sweep_report(files, plan, summarize(plan, ledger));
  files.commit_as_results(plan.input_files());

  const std::size_t runs = plan.combinations.size() * plan.seeds;
  Output out;
  out.print("Did {} of {} runs, and skipped {} that were finished\nReport: {}\n", workshop.done(), runs,
            runs - workshop.jobs(), (folder.path() / kReportFile).string());
  out.commit();
  if (workshop.done() < workshop.jobs()) tell("stopped early; to go on, run the same command again");
}

}  // namespace jostle::cli
