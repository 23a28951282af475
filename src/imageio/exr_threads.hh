/* OpenEXR has one pool of threads for the process. It is emptied when nobody needs it, since a
 * child that is forked later would wait for threads that it does not have. */
#pragma once

#include <ImfThreading.h>

#include <mutex>

class exr_threads
{
  public:
    explicit exr_threads(int count)
    {
        const std::lock_guard<std::mutex> lock(mutex);
        if (count > 1 && Imf::globalThreadCount() < count)
            Imf::setGlobalThreadCount(count);
        users++;
    }
    ~exr_threads()
    {
        const std::lock_guard<std::mutex> lock(mutex);
        if (--users == 0)
            Imf::setGlobalThreadCount(0);
    }
    exr_threads(const exr_threads &) = delete;
    exr_threads &operator=(const exr_threads &) = delete;

  private:
    static inline std::mutex mutex;
    static inline int users;
};
