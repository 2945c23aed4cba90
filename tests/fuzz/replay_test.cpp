#include "fuzz/targets/targets.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace jostle::fuzz {
namespace {

void replay(const std::string& name, void (*target)(Bytes)) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(JOSTLE_FUZZ_INPUTS "/" + name)) {
    std::ostringstream content;
    content << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const std::string bytes = content.str();
    EXPECT_NO_THROW(target(std::as_bytes(std::span(bytes)))) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(KeptInputs, World) { replay("world", try_world); }
TEST(KeptInputs, Rigid) { replay("rigid", try_rigid); }
TEST(KeptInputs, Throng) { replay("throng", try_throng); }
TEST(KeptInputs, Snapshot) { replay("snapshot", try_snapshot); }

#ifdef JOSTLE_FUZZ_READERS
TEST(KeptInputs, Table) { replay("table", try_table); }
TEST(KeptInputs, Map) { replay("map", try_map); }
TEST(KeptInputs, Scenario) { replay("scenario", try_scenario); }
TEST(KeptInputs, Starts) { replay("starts", try_starts); }
#endif

#ifdef JOSTLE_FUZZ_PROGRAM
TEST(KeptInputs, Tracks) { replay("tracks", try_tracks); }
#endif

}  // namespace
}  // namespace jostle::fuzz
