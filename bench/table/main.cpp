// Times reading columns of a table as numbers, for bench/python.py to set beside pandas.

#include <jostle/formats/table.hpp>

#include <chrono>
#include <ctime>
#include <exception>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace {

// Prints the seconds on the clock and of the processor, and then each column's sum.
void time_reading(const std::string& path, const std::vector<std::string>& names) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t processor_start = std::clock();
  std::vector<std::vector<double>> columns;
  {
    const jostle::formats::Table table = jostle::formats::read_table(path, {.expected_names = names});
    for (const std::string& name : names) columns.push_back(table.numbers(table.column(name)));
  }
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  std::cout << std::setprecision(17) << seconds.count() << ' '
            << static_cast<double>(std::clock() - processor_start) / CLOCKS_PER_SEC;
  for (const std::vector<double>& column : columns)
    std::cout << ' ' << std::accumulate(column.begin(), column.end(), 0.0);
  std::cout << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    std::cerr << "usage: jostle_read_table FILE COLUMN...\n";
    return 2;
  }
  try {
    time_reading(argv[1], {argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
