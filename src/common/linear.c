#include "metol/linear.h"

#include "metol/types.h"

#include <math.h>

static void swap(double *a, double *b, int count)
{
    for (int i = 0; i < count; i++) {
        const double kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

/* Gauss-Jordan elimination with partial pivoting. */
gboolean mt_solve(int size, double *matrix, double *vector)
{
    double(*rows)[size] = (double(*)[size])matrix;
    for (int k = 0; k < size; k++) {
        int pivot = k;
        for (int i = k + 1; i < size; i++)
            if (fabs(rows[i][k]) > fabs(rows[pivot][k]))
                pivot = i;
        if (!isnormal(rows[pivot][k]))
            return FALSE;
        swap(rows[k], rows[pivot], size);
        swap(&vector[k], &vector[pivot], 1);
        for (int i = 0; i < size; i++) {
            const double share = i == k ? 0 : rows[i][k] / rows[k][k];
            for (int j = k; j < size; j++)
                rows[i][j] -= share * rows[k][j];
            vector[i] -= share * vector[k];
        }
    }
    for (int k = 0; k < size; k++)
        vector[k] /= rows[k][k];
    return TRUE;
}
