/* Hoare's selection with a flaw: after each partition it goes on as if the pivot had landed in the
 * middle. Edits were judged with the sky that this finds, so every exchange is kept. */
#include "old_quantile.h"

static void exchange(float *a, float *b)
{
    const float first = *a;
    *a = *b;
    *b = first;
}

static void put_in_order(float *low, float *high)
{
    if (!(*low < *high))
        exchange(low, high);
}

/* Lomuto's partition. */
static void gather_below(float *values, gsize count, float pivot)
{
    for (gsize i = 0, gathered = 0; i < count; i++)
        if (values[i] < pivot)
            exchange(&values[i], &values[gathered++]);
}

float old_quantile(float *values, gsize count, float share)
{
    const float *wanted = values + (gsize)((float)count * share);
    while (count > 1) {
        float *middle = values + count / 2, *last = values + count - 1;
        put_in_order(values, last);
        put_in_order(values, middle);
        put_in_order(last, middle);
        gather_below(values, count - 1, *last);
        exchange(last, middle);
        if (wanted == middle)
            break;
        count = wanted < middle ? middle - values : last - middle;
        values = wanted < middle ? values : middle + 1;
    }
    return *wanted;
}
