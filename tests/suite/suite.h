/* metol-suite renders cases with metol-cli, and compares the pictures. */
#pragma once

#include "delta_e.h"

typedef struct {
    char *cli;       /* metol-cli */
    char *device;    /* for the GPU's pictures, or NULL if there is none */
    gboolean exact;  /* that device must give the CPU's bits */
    char *reports;   /* the folder for the reports and their pictures */
    char *scratch;   /* a temporary folder */
    char *darktable; /* darktable-cli, when perturbing */
    gboolean update;
} suite;

typedef enum {
    PASSED,
    KNOWN_GAP,
    SKIPPED,
    FAILED,
} verdict;

typedef struct {
    char *name, *group;
    char *raw, *sidecar, *expected;
    char *sensor; /* the name of the sample that `raw` is, or NULL in a corpus */
    char **options;
    char **modules; /* that the case is about */
    /* With a limit, darktable made the expected picture and the conformance rule holds. Without
     * one, Metol made it, and should again. */
    double mean_limit;
    int block;
    gboolean is_known_gap;
    char *changes; /* set in a perturbed case, for which darktable is yet to render */

    verdict verdict;
    char *reason; /* for any verdict but PASSED */
    GString *log;
    gboolean has_pictures;
    difference_report against_expected;
    double seconds;
} test_case;

test_case *test_case_new(const char *name, const char *group);
void test_case_free(void *data);

/* cases.c */
/* The path of a small sample, by a name that sample_input() knows. */
char *sample_for(const suite *s, const char *sensor, GError **error);
GPtrArray *load_own_cases(const suite *s, const char *folder, GError **error);
GPtrArray *load_corpus(const char *folder, const char *gaps_path, GError **error);
/* Makes a case from the default edit and settings, each "module" or "module.field=value". */
gboolean create_case(const suite *s, const char *folder, const char *name, const char *sensor,
                     char **settings, GError **error);

/* perturb.c */
typedef struct {
    int rounds, seed;
    int together; /* the modules that one variation changes; all but one come from other cases */
    const char *sensor; /* the one kind of input, or NULL for each in turn */
    char *rules;        /* the path of perturb.ini */
} perturbation;

/* Variations of each case, for each of its modules that `wanted` has. */
GPtrArray *perturb_cases(const suite *s, const GPtrArray *cases, char **wanted,
                         const perturbation *how, GError **error);

/* run.c */
void run_case(const suite *s, test_case *c);

/* reports.c */
char *summary_of(const GPtrArray *cases);
gboolean write_junit(const suite *s, const GPtrArray *cases, GError **error);
gboolean write_page(const suite *s, const GPtrArray *cases, GError **error);
