/* What RawSpeed takes from the program around it: a thread count, a log, and its pictures' memory.
 */
#pragma once

#include <exception>

#include "imageio/budget.h"
#include "imageio/decoders/mapped_file.hh"

struct over_budget : std::exception {
};

/* While it lives, the pictures that RawSpeed allocates on this thread count against the budget, and
 * the first that passes it throws over_budget. */
class budget_scope
{
  public:
    explicit budget_scope(mt_budget *budget);
    ~budget_scope();
    budget_scope(const budget_scope &) = delete;
    budget_scope &operator=(const budget_scope &) = delete;

    void charge(size_t bytes);

  private:
    mt_budget *budget;
    double total = mapped_file::resident_size;
    int level; /* of OpenMP's parallel regions */
};
