#include "imageio/decoders/mapped_file.hh"

#include <algorithm>
#include <fcntl.h>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>

mapped_file::mapped_file(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        throw std::system_error(errno, std::generic_category());
    length = static_cast<size_t>(lseek(descriptor, 0, SEEK_END));
    void *mapping = mmap(nullptr, length, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const int cause = errno;
    close(descriptor);
    if (mapping == MAP_FAILED)
        throw std::system_error(cause, std::generic_category());

    start = static_cast<uint8_t *>(mapping);
    try {
        if (!is_readable())
            throw std::system_error(EIO, std::generic_category());
        if (length > resident_size)
            releaser = std::thread(&mapped_file::release_until_closed, this);
    } catch (...) {
        munmap(start, length);
        throw;
    }
}

mapped_file::~mapped_file()
{
    if (releaser.joinable()) {
        {
            const std::lock_guard lock(mutex);
            is_closing = true;
        }
        closing.notify_one();
        releaser.join();
    }
    munmap(start, length);
}

/* Touching a page that a failing card cannot deliver would kill the process. Asking for it first
 * gives an error instead. */
bool mapped_file::is_readable() const
{
    for (size_t done = 0; done < length; done += resident_size) {
        const size_t part = std::min(resident_size, length - done);
        if (madvise(start + done, part, MADV_POPULATE_READ) != 0 && errno == EFAULT)
            return false;
        madvise(start + done, part, MADV_DONTNEED);
    }
    return true;
}

void mapped_file::release_until_closed()
{
    std::unique_lock lock(mutex);
    while (!closing.wait_for(lock, std::chrono::milliseconds(1), [this] { return is_closing; }))
        madvise(start, length, MADV_DONTNEED);
}
