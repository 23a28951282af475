/* Plans for a large photo, whose pixels are never touched. */
#include "pipe/plan.h"
#include "pipe/sweep.h"
#include "rig.h"

#define MB (1024.0 * 1024)

typedef struct {
    mt_context *context;
    mt_photo *photo;
    mt_pipe *pipe;
    mt_plan plan;
} planned;

static void planned_clear(planned *p)
{
    mt_plan_clear(&p->plan);
    mt_pipe_free(p->pipe);
    mt_photo_free(p->photo);
    mt_context_free(p->context);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(planned, planned_clear)

/* An export at 24 MP. `settings` is as for rig_edit_new(). */
static planned plan_export(const char *settings, int memory_mb, GError **error)
{
    planned p = {.context = rig_context_new((mt_settings){.threads = 2, .memory_mb = memory_mb}),
                 .photo = rig_blank_photo_new(6000, 4000)};
    g_autoptr(mt_edit) edit = rig_edit_new(p.context, p.photo, settings);
    p.pipe = mt_pipe_new(p.context, p.photo, edit, &(mt_scaling){0}, NULL);
    const mt_pass last = mt_streaming_pass(p.pipe, &(mt_stream){.type = MT_SAMPLE_U8});
    mt_plan_init(&p.plan, p.pipe, &last, FALSE, error);
    return p;
}

static int stage_of(const planned *p, const char *name)
{
    int stage = 0;
    while (!g_str_equal(mt_pipe_node(p->pipe, stage)->name, name))
        stage++;
    return stage;
}

/* The passes that run a module. */
static int runs_of(const planned *p, const char *name)
{
    const int stage = stage_of(p, name);
    int runs = 0;
    for (guint i = 0; i < p->plan.actions->len; i++) {
        const mt_action *action = mt_plan_at(&p->plan, i);
        if (action->kind == MT_ACTION_OVERWRITE)
            runs += action->pass.stage == stage;
        else if (action->pass.from <= stage && stage < action->pass.stage)
            runs += action->kind == MT_ACTION_ANALYSE
                        ? mt_node_surveys(mt_pipe_node(p->pipe, action->pass.stage))
                        : 1;
    }
    return runs;
}

static double memory_of(const planned *p)
{
    double most = 0;
    for (guint i = 0; i < p->plan.actions->len; i++)
        most = MAX(most, mt_plan_at(&p->plan, i)->estimate.memory);
    return most;
}

static void test_a_plain_edit_holds_nothing(void)
{
    g_auto(planned) p = plan_export("", 0, NULL);
    for (guint i = 0; i < p.plan.actions->len; i++)
        g_assert_cmpint(mt_plan_at(&p.plan, i)->pass.from, ==, 0);
    g_assert_cmpint(runs_of(&p, "demosaic"), ==, 1);
}

#define THREE_SURVEYS "toneequal shadows 1 bilat detail 0.3 shadhi shadows 30 "

static void test_slow_modules_run_once(void)
{
    static const char *const slow[][2] = {
        {"demosaic", THREE_SURVEYS "demosaic demosaicing_method amaze"},
        {"demosaic", THREE_SURVEYS "demosaic demosaicing_method lmmse"},
        {"colorequal", THREE_SURVEYS "colorequal sat_red 1.5"},
        {"nlmeans", THREE_SURVEYS "nlmeans luma 1 nlmeans blend.mask_mode uniform "
                                  "nlmeans blend.opacity 50"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(slow); i++) {
        g_auto(planned) p = plan_export(slow[i][1], 0, NULL);
        g_assert_cmpint(runs_of(&p, slow[i][0]), ==, 1);
    }
}

static void test_a_budget_costs_repetition(void)
{
    static const char settings[] = THREE_SURVEYS "demosaic demosaicing_method amaze";
    g_auto(planned) tight = plan_export(settings, 250, NULL);
    g_assert_cmpfloat(memory_of(&tight), <=, 250 * MB);
    g_assert_cmpint(runs_of(&tight, "demosaic"), >, 1);
    g_autoptr(GError) error = NULL;
    g_auto(planned) refused = plan_export(settings, 60, &error);
    g_assert_error(error, MT_ERROR, MT_ERROR_LIMIT);
    g_assert_null(refused.plan.actions);
}

static void test_planning_changes_nothing(void)
{
    g_auto(planned) p = plan_export(THREE_SURVEYS "denoiseprofile strength 1", 0, NULL);
    g_auto(mt_plan) again = {0};
    const mt_pass last = mt_streaming_pass(p.pipe, &(mt_stream){.type = MT_SAMPLE_U8});
    g_assert_true(mt_plan_init(&again, p.pipe, &last, FALSE, NULL));
    g_assert_cmpuint(again.actions->len, ==, p.plan.actions->len);
    for (guint i = 0; i < again.actions->len; i++) {
        const mt_action *a = mt_plan_at(&again, i), *b = mt_plan_at(&p.plan, i);
        g_assert_true(a->kind == b->kind && a->pass.stage == b->pass.stage);
        g_assert_cmpfloat(a->estimate.time, ==, b->estimate.time);
    }
    g_assert_cmpint(mt_cache_latest(p.pipe->cache).stage, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plans/a-plain-edit-holds-nothing", test_a_plain_edit_holds_nothing);
    g_test_add_func("/plans/slow-modules-run-once", test_slow_modules_run_once);
    g_test_add_func("/plans/a-budget-costs-repetition", test_a_budget_costs_repetition);
    g_test_add_func("/plans/planning-changes-nothing", test_planning_changes_nothing);
    return g_test_run();
}
