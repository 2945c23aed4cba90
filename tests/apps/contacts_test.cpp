#include "apps/program.hpp"

namespace jostle {
namespace {

const std::string kMeetingHeader = "src,dst,start,end,duration,least_gap\n";

class Contacts : public ProgramTest {
 protected:
  // 9 and 10 are apart at time 0.4 alone. =A1 is there only at 0.2.
  void SetUp() override {
    ProgramTest::SetUp();
    write("t.csv",
          "id,time,x,y\n10,0.1,0,0\n9,0.1,1,0\n10,0.2,0,0\n9,0.2,0.5,0\n=A1,0.2,-1,0\n10,0.3,0,0\n9,0.3,1,0\n"
          "10,0.4,0,0\n9,0.4,5,0\n10,0.7,0,0\n9,0.7,0.25,0\n");
  }

  // Several pieces of rows. The two are apart in each frame whose number ends in 9.
  void write_long_table(int frames) const {
    std::string table = "id,time,x,y,note\n";
    const std::string note = ",0," + std::string(100, 'n') + '\n';
    for (int frame = 0; frame < frames; ++frame) {
      table += "a," + std::to_string(frame) + ",0" + note;
      table += "b," + std::to_string(frame) + (frame % 10 == 9 ? ",7" : ",1") + note;
    }
    write("long.csv", table);
  }
};

TEST_F(Contacts, ListsUnbrokenMeetingsWhateverTheOrderOfTheRows) {
  const std::string expected =
      kMeetingHeader + "10,'=A1,0.2,0.2,0,1\n9,10,0.1,0.3,0.2,0.5\n9,10,0.7,0.7,0,0.25\n";
  EXPECT_EQ(output_of("jostle contacts t.csv --id id --time time --within 1"), expected);
  EXPECT_EQ(output_of("tail -n +2 t.csv | sort -r | jostle contacts --id 1 --time 2 --x 3 --y 4 --within 1"),
            expected);
  EXPECT_EQ(
      output_of("gzip -k t.csv && jostle contacts t.csv.gz --within 1 -o o.csv.gz && gzip -dc o.csv.gz"),
      expected);
  EXPECT_EQ(output_of("head -1 t.csv | jostle contacts --within 1"), kMeetingHeader);
}

TEST_F(Contacts, HasAToleranceAndALeastDuration) {
  const std::string command = "jostle contacts t.csv --within 1 --min-duration 0.2";
  EXPECT_EQ(output_of(command + " --tolerance 0.39"), kMeetingHeader + "9,10,0.1,0.3,0.2,0.5\n");
  EXPECT_EQ(output_of(command + " --tolerance 0.4"), kMeetingHeader + "9,10,0.1,0.7,0.6,0.25\n");
}

TEST_F(Contacts, TakesTimestampsGroupsAndBoxes) {
  write("b.csv",
        "floor;id;time;l;t;w;h\nB;1;29.02.2024 23:59;0;0;2;2\nA;1;29.02.2024 23:59;0;0;2;2\n"
        "B;2;29.02.2024 23:59;1,5;0;2;2\nB;1;01.03.2024 00:01;0;0;2;2\nB;2;01.03.2024 00:01;1;0;2;2\n");
  EXPECT_EQ(output_of("jostle contacts b.csv --box l,t,w,h --by floor"),
            "floor," + kMeetingHeader + "B,1,2,29.02.2024 23:59,01.03.2024 00:01,120,-1\n");
}

TEST_F(Contacts, NamesTheCauseOfAFault) {
  const auto with_row = [](const std::string& row) {
    return "(cat t.csv; echo '" + row + "') | jostle contacts --within 1";
  };
  EXPECT_TRUE(is_refused(with_row("9,0.2,8,8"), "id \"9\" is there twice at time 0.2, on lines 5 and 13"));
  EXPECT_TRUE(is_refused(with_row("9,,8,8"), ":13: column \"time\" is empty, but a time is needed"));
  EXPECT_TRUE(is_refused(with_row(",1,8,8"), "but an id is needed"));
  EXPECT_EQ(run(with_row("9,,8,8") + " --skip-empty").err,
            "jostle: standard input: skipped 1 of 12 rows for an empty cell\n");
  EXPECT_NE(run(with_row("=a1.,1,8,8")).err.find(R"("=A1" and "=a1." look alike)"), std::string::npos);
  const auto warns_of = [&](const std::string& first, const std::string& second) {
    write("ids.csv", "id,time,x,y\n" + first + ",1,0,0\n" + second + ",2,0,0\n");
    return run("jostle contacts ids.csv --within 1").err.find("look alike") != std::string::npos;
  };
  EXPECT_TRUE(warns_of("Zo\xC3\xAB", "Zoe\xCC\x88"));
  EXPECT_TRUE(warns_of("a7", "\xEF\xBC\xA1\xEF\xBC\x97"));
  EXPECT_FALSE(warns_of("Zo\xC3\xAB", "Zo\xC3\xA9"));
  EXPECT_TRUE(warns_of("10", "10.0"));
  EXPECT_FALSE(warns_of("1.1", "1.10"));
  EXPECT_FALSE(warns_of("Zoe", "Zoe\xCC\x88"));
  write("d.csv", "id,time,x,y\n1,01/02/2024,0,0\n");
  EXPECT_TRUE(is_refused("jostle contacts d.csv --within 1", "give --date-order"));
  EXPECT_EQ(output_of("jostle contacts d.csv --within 1 --date-order mdy --count"), "0\n");
  EXPECT_TRUE(is_refused("gzip <t.csv | head -c 60 | jostle contacts --within 1", "gzip data is cut off"));
  EXPECT_TRUE(is_refused("jostle contacts /dev/zero --within 1", "is not a text file"));
  EXPECT_TRUE(is_refused("jostle contacts t.csv --within 1 -o t.csv", "would replace the table"));
}

TEST_F(Contacts, WarnsOfClocksThatWouldHideOrStretchMeetings) {
  const auto warnings_of = [&](const std::string& lag, const std::string& options) {
    std::string table = "id,time,x,y\n";
    for (int second = 0; second < 8; ++second)
      table += "a," + std::to_string(second) + ",0,0\nb," + std::to_string(second) + lag + ",0,0\n";
    write("gps.csv", table);
    return run("jostle contacts gps.csv --within 1" + options).err;
  };
  EXPECT_NE(warnings_of(".3", "").find("seldom share their times"), std::string::npos);
  EXPECT_EQ(warnings_of(".3", " --tolerance 2"), "");
  EXPECT_EQ(warnings_of("", ""), "");
  write("night.csv", "id,time,x,y\na,23:59,0,0\na,00:01,0,0\n");
  EXPECT_NE(run("jostle contacts night.csv --within 1").err.find("pass midnight"), std::string::npos);
  EXPECT_EQ(run("sed s/00:01/13:01/ night.csv | jostle contacts --within 1").err, "");
}

TEST_F(Contacts, NanosecondsComeOutAsTheyWentIn) {
  write("ns.csv", "id,time,x,y\na,1709294400000000001,0,0\nb,1709294400000000001,0,0\n");
  EXPECT_EQ(output_of("jostle contacts ns.csv --within 1"),
            kMeetingHeader + "a,b,1709294400000000001,1709294400000000001,0,0\n");
}

TEST_F(Contacts, PointsOutColumnsOfDegrees) {
  write("usual.csv", "id,time,lat,lon\na,1,0,0\n");
  write("camel.csv", "id,time,stopLat,stopLon\na,1,0,0\n");
  EXPECT_TRUE(is_refused("jostle contacts usual.csv --within 1", "give --lon-lat\n"));
  EXPECT_TRUE(is_refused("jostle pairs camel.csv --within 1 --lon-lat", "give --lon-lat --x 4 --y 3"));
  EXPECT_NE(run("jostle contacts camel.csv --within 1 --x 4 --y 3").err.find("as a plane"),
            std::string::npos);
}

TEST_F(Contacts, DrawsABarForEachDuration) {
  constexpr Pixel kBar{214, 48, 39};
  EXPECT_EQ(output_of("jostle contacts t.csv --within 1 --count --plot p.png"), "3\n");
  EXPECT_EQ(output_of("jostle contacts t.csv --within 0 --count --plot none.png"), "0\n");
  EXPECT_GT(count_pixels("p.png", kBar), 1000);
  EXPECT_EQ(count_pixels("none.png", kBar), 0);
}

TEST_F(Contacts, ALateRowOutOfOrderOrAtFaultSpoilsNothing) {
  write_long_table(15'000);
  const std::string late = "cp long.csv late.csv; echo c,0,-1,0,n >>late.csv; jostle contacts late.csv";
  std::string meetings;
  for (int start = 0; start < 15'000; start += 10)
    meetings += "a,b," + std::to_string(start) + ',' + std::to_string(start + 8) + ",8,1\n";
  EXPECT_TRUE(output_of("jostle contacts long.csv --within 1") == kMeetingHeader + meetings);
  EXPECT_TRUE(output_of(late + " --within 1") == kMeetingHeader + "a,c,0,0,0,1\n" + meetings);
  EXPECT_EQ(output_of("jostle contacts long.csv --within 1 --tolerance 2"),
            kMeetingHeader + "a,b,0,14998,14998,1\n");
  EXPECT_TRUE(
      is_refused("echo c,x,0,0,n >>long.csv; jostle contacts long.csv --within 1", "long.csv:30002:"));
}

TEST_F(Contacts, AnUnsortedFilePastTheLimitIsRefusedAtItsFirstStrayRow) {
  write_long_table(20'000);
  EXPECT_EQ(output_of("sed -i 2s/,0,/,5,/ long.csv && truncate -s 3G long.csv"), "");
  EXPECT_TRUE(is_refused("jostle contacts long.csv --within 1", "long.csv:3: the time is before"));
  EXPECT_TRUE(is_refused("jostle pairs long.csv --by time --within 1", "must be sorted by that column"));
}

// A pipe is read whole, so it gives the answer by another way.
TEST_F(Contacts, PairsOfAFileThatStreamsAreThoseOfTheWholeTable) {
  write_long_table(10'000);
  for (const std::string options : {" --id id", " --count"}) {
    const std::string pairs = "jostle pairs --by time --within 1 --threads 1" + options;
    EXPECT_TRUE(output_of(pairs + " long.csv") == output_of(pairs + " <long.csv"));
  }
  const std::string pairs = "jostle pairs long.csv --by time --within 1 --threads 1";
  EXPECT_EQ(output_of(pairs + " | tail -1"), "9998,19997,19998,1,0,-1,right\n");
  EXPECT_EQ(output_of("echo c,0,-1,0,n >>long.csv; " + pairs + " --count"), "9001\n");
}

class SlowContacts : public Contacts {};
TEST_F(SlowContacts, ASortedPipeStreamsAndMustStaySorted) {
  const std::string rows = "awk 'BEGIN { for (i = 0; i < 6000000; i++) print i % 2, int(i / 2), i % 4, 0";
  const std::string contacts = " }' | jostle contacts --id 1 --time 2 --x 3 --y 4 --within 1 --threads 1";
  EXPECT_EQ(output_of(rows + contacts), kMeetingHeader + "0,1,0,2999999,2999999,1\n");
  EXPECT_TRUE(is_refused(rows + "; print 2, 0, 0, 0" + contacts, ":6000001: the time is before"));
}

using Longitudes = ProgramTest;

// A thousandth of a degree is 111.195 m along the equator or a meridian.
TEST_F(Longitudes, AreMeasuredInMetresAcrossTheDateLineAndThePole) {
  write("p.csv", "id,time,Lat,Lon\na,1,0,179.9995\nb,1,0,-179.9995\nc,1,89.9995,0\nd,1,89.9995,180\n");
  const std::string columns = " | awk -F, 'NR > 1 { printf \"%s %s %.3f %s,\", $1, $2, $5, $6 }'";
  EXPECT_EQ(output_of("jostle pairs p.csv --id id --lon-lat --within 111.2 --plot p.png" + columns),
            "a b -111.195 right,c d -111.195 top,");
  EXPECT_EQ(output_of("jostle contacts p.csv --lon-lat --within 111.2 --count"), "2\n");
  EXPECT_EQ(output_of("jostle contacts p.csv --lon-lat --within 111.19 --count"), "0\n");
  EXPECT_TRUE(
      is_refused("jostle pairs p.csv --lon-lat --x lat --y lon --within 1", "must be from -90 to 90"));
  for (const std::string command : {"pairs", "contacts"}) {
    const Outcome plane = run("jostle " + command + " p.csv --x lon --y lat --within 1 --count");
    EXPECT_EQ(plane.out, "0\n");
    EXPECT_NE(plane.err.find("give --lon-lat"), std::string::npos);
  }
}

// The counts are from SciPy.
TEST_F(OutsideDataTest, MeetingsAndLongitudesMatchScipy) {
  const std::string crowd = " \"$data\"/tables/juelich_bottleneck_040_c_56_h-.txt ";
  const std::string contacts = "jostle contacts --id 1 --time 2 --x 3 --y 4 --within 0.5 --count";
  EXPECT_EQ(output_of(contacts + crowd), "990\n");
  EXPECT_EQ(output_of("awk '$2 % 5 == 0'" + crowd + "| " + contacts), "959\n");
  EXPECT_EQ(output_of("jostle pairs \"$data\"/tables/us_zipcodes.csv --lon-lat --within 5000 --count"),
            "334471\n");
}

}  // namespace
}  // namespace jostle
