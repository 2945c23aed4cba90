#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace jostle::detail {

/// The bytes of a file from start to end, unpacked if they are gzip. It goes by the content, not the name, so
/// a pipe works too. Its members throw `Error`, naming the file, if it cannot be read or is damaged.
class ByteSource {
 public:
  explicit ByteSource(const std::filesystem::path& path);
  /// Reads a stream that stays the caller's.
  ByteSource(std::string name, std::FILE* stream);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Adds up to `count` bytes to `bytes`. False if it has added fewer, which is at the end.
  bool append(std::string& bytes, std::size_t count);

 private:
  class Inflater;
  struct CloseFile {
    void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
  };

  void look_at_start();
  std::size_t read_raw(char* out, std::size_t count);

  std::string name_;
  std::unique_ptr<std::FILE, CloseFile> owned_;
  std::FILE* stream_;
  std::string start_;  // What was read to tell the format, and is yet to be passed on.
  std::unique_ptr<Inflater> inflater_;
};

}  // namespace jostle::detail
