#include "apps/program.hpp"

namespace jostle {
namespace {

// Runs ./dev among stand-ins, so that nothing is built or installed.
class Dev : public ProgramTest {
 protected:
  [[nodiscard]] Outcome dev(const std::string& arguments) const {
    for (const char* name : {"cmake", "dpkg-query", "apt-cache"}) write(name, "#!/bin/sh\n");
    for (const char* name : {"apt-get", "jostle"}) write(name, "#!/bin/sh\necho \"$@\"\n");
    write("sudo", "#!/bin/sh\nexec \"$@\"\n");
    return run("chmod +x *; PATH=$PWD:$PATH JOSTLE_BUILD_DIR=. '" JOSTLE_PROJECT_DIRECTORY "/dev' " +
               arguments);
  }
};

TEST_F(Dev, RunChoosesAFolderOnlyIfNoneIsGiven) {
  EXPECT_TRUE(dev("run field").out.ends_with("/zombies --force field\n"));
  for (const std::string options : {"-o d", "-od", "--out d", "--out=d", "--resume d"}) {
    EXPECT_EQ(dev("run " + options).out, "zombies " + options + '\n');
  }
}

TEST_F(Dev, SetupInstallsOnlyWhatIsAskedFor) {
  const std::string for_python = dev("setup python").err;
  EXPECT_NE(for_python.find("python3-dev"), std::string::npos);
  EXPECT_EQ(for_python.find("chromium"), std::string::npos);
  const std::string for_program = dev("setup program").err;
  EXPECT_NE(for_program.find("libcli11-dev"), std::string::npos);
  EXPECT_EQ(for_program.find("python3-dev"), std::string::npos);
  EXPECT_NE(dev("setup").err.find("chromium"), std::string::npos);
  EXPECT_EQ(dev("setup pyhton").status, 1);
}

}  // namespace
}  // namespace jostle
