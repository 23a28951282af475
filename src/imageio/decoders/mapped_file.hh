/* A file's contents for a decoder that wants them all in memory at once. They are mapped, and a
 * thread keeps giving back the pages that were read, so that the file and the picture do not add up
 * in the process's memory. A page that is read again comes from the system's cache. */
#pragma once

#include <condition_variable>
#include <cstdint>
#include <thread>

class mapped_file
{
  public:
    /* About as much of a file as stays in memory. */
    static constexpr size_t resident_size = 4 << 20;

    /* Throws std::system_error. */
    explicit mapped_file(const char *path);
    ~mapped_file();
    mapped_file(const mapped_file &) = delete;
    mapped_file &operator=(const mapped_file &) = delete;

    const uint8_t *data() const
    {
        return start;
    }

    size_t size() const
    {
        return length;
    }

  private:
    uint8_t *start = nullptr;
    size_t length = 0;

    std::mutex mutex;
    std::condition_variable closing;
    bool is_closing = false;
    std::thread releaser;

    bool is_readable() const;
    void release_until_closed();
};
