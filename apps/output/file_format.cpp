#include "output/file_format.hpp"

#include <jostle/core/error.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <system_error>

namespace jostle::cli {
namespace {

enum class FileFormat : std::uint8_t { kUnknown, kText, kCsv, kTsv, kJson, kPng, kGif, kOther };

struct FormatEndings {
  FileFormat format;
  std::string_view endings;  ///< Each has a space after it.
};

constexpr std::array<FormatEndings, 7> kFormatEndings{{
    {FileFormat::kText, ".txt .text "},
    {FileFormat::kCsv, ".csv "},
    {FileFormat::kTsv, ".tsv .tab "},
    {FileFormat::kJson, ".json .jsonl .ndjson .yaml .yml "},
    {FileFormat::kPng, ".png .apng "},
    {FileFormat::kGif, ".gif "},
    {FileFormat::kOther,
     // Tables and arrays.
     ".parquet .parq .pq .arrow .arrows .ipc .feather .orc .avro .xls .xlsx .xlsm .xlsb .ods .numbers .h5 "
     ".hdf .hdf5 "
     ".nc .npy .npz .pkl .pickle .mat .rds .rda .rdata .dta .sav .sas7bdat .db .sqlite .sqlite3 .duckdb .dbf "
     ".sql "
     ".msgpack .cbor .bson .psv "
     // Maps, graphs and documents.
     ".geojson .gpkg .shp .kml .kmz .graphml .gml .gexf .tmx .tmj .xml .toml .html .htm .tex .doc .docx .odt "
     ".rtf "
     // Pictures and films.
     ".pdf .svg .svgz .eps .ps .emf .jpg .jpeg .jxl .bmp .tif .tiff .webp .avif .heic .ico .ppm .pgm "
     ".pbm "
     ".pnm .tga .mp4 .webm .mov .avi "
     // Archives and compression.
     ".zip .tar .tgz .7z .rar .gz .gzip .bz2 .xz .lzma .lz .lz4 .lzo .zst .zstd .br .sz .snappy "},
}};

std::string ending_of(const std::filesystem::path& path) {
  std::string ending = path.extension().string();
  for (char& c : ending) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return ending;
}

FileFormat format_of(const std::string& ending) {
  const auto found = std::ranges::find_if(kFormatEndings, [&](const FormatEndings& known) {
    return !ending.empty() && known.endings.find(ending + ' ') != std::string_view::npos;
  });
  return found != kFormatEndings.end() ? found->format : FileFormat::kUnknown;
}

FileFormat check_file_name(const std::filesystem::path& path, std::initializer_list<FileFormat> allowed,
                           const std::string& product, const std::string& endings) {
  const std::string ending = ending_of(names_gzip(path) ? path.stem() : path);
  const FileFormat format = format_of(ending);
  if (format == FileFormat::kUnknown || std::ranges::find(allowed, format) != allowed.end()) return format;
  throw Error(path.string() + ": the " + product + " cannot be written as " + ending + "; end the name in " +
              endings);
}

}  // namespace

bool names_gzip(const std::filesystem::path& path) { return ending_of(path) == ".gz"; }

char delimiter_for(const std::string& path) {
  const FileFormat format = check_file_name(path, {FileFormat::kText, FileFormat::kCsv, FileFormat::kTsv},
                                            "pairs", ".csv or .tsv, with or without .gz");
  return format == FileFormat::kTsv ? '\t' : ',';
}

void check_count_name(const std::string& path) {
  check_file_name(path, {FileFormat::kText, FileFormat::kCsv, FileFormat::kTsv, FileFormat::kJson}, "count",
                  ".txt");
}

void check_png_name(const std::string& path) { check_file_name(path, {FileFormat::kPng}, "plot", ".png"); }

void check_gif_name(const std::string& path) {
  check_file_name(path, {FileFormat::kGif}, "recording", ".gif");
}

void check_folder_name(const std::filesystem::path& path) {
  std::error_code is_absent;
  if (format_of(ending_of(path)) == FileFormat::kUnknown || std::filesystem::exists(path, is_absent)) return;
  throw Error(path.string() + ": the results are a folder, not a " + ending_of(path) +
              " file; choose another name, or end this one in a slash");
}

}  // namespace jostle::cli
