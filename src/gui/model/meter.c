#include "model/meter.h"

#include <math.h>

#include "model/framing.h"

enum {
    MAP_SIDE = 640
};

struct Measurement {
    Meter *meter;
    char *address;
    gboolean is_pick;
    mt_pick pick;           /* it owns the name and the lines */
    mt_edit *before, *edit; /* as it was given, and as a pick has changed it */
    mt_map *map;
    GError *error;
};

static Measurement *measurement_new(Meter *meter, const char *address, const mt_pick *pick)
{
    Measurement *m = g_new(Measurement, 1);
    *m = (Measurement){.meter = meter, .address = g_strdup(address), .is_pick = pick != NULL};
    if (pick) {
        m->pick = *pick;
        m->pick.picker = g_strdup(pick->picker);
        m->pick.lines = g_memdup2(pick->lines, pick->line_count * sizeof *pick->lines);
    }
    m->pick.curve = meter->curve;
    return m;
}

static void measurement_free(void *data)
{
    Measurement *m = data;
    g_free(m->address);
    g_free((void *)m->pick.picker);
    g_free((void *)m->pick.lines);
    g_clear_pointer(&m->before, mt_edit_free);
    g_clear_pointer(&m->edit, mt_edit_free);
    g_free(m->map);
    g_clear_error(&m->error);
    g_free(m);
}

/* ---- The thread ---- */

static gboolean goes_on(double done G_GNUC_UNUSED, void *meter)
{
    return !g_atomic_int_get(&((Meter *)meter)->is_closing);
}

static void measure(void *data)
{
    Measurement *m = data;
    mt_sampler *sampler = m->meter->sampler;
    if (m->is_pick)
        mt_sampler_pick(sampler, m->edit, m->address, &m->pick, &m->error);
    else
        m->map = mt_sampler_map(sampler, m->edit, m->address, m->pick.curve, MAP_SIDE, NULL);
}

/* ---- Results ---- */

/* Pixels beyond the axis pile up at its ends, so those do not set the scale. */
static void count(Histogram *histogram, const mt_map *map)
{
    float *heights = histogram->heights, highest = 1;
    *histogram = (Histogram){.mark = map ? histogram->mark : NAN};
    for (int i = 0; map && i < map->width * map->height; i++)
        if (!isnan(map->places[i]))
            heights[(int)CLAMP(map->places[i] * HISTOGRAM_BINS, 0, HISTOGRAM_BINS - 1)]++;
    for (int bin = 1; bin < HISTOGRAM_BINS - 1; bin++)
        highest = MAX(highest, heights[bin]);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        heights[bin] = sqrtf(MIN(heights[bin] / highest, 1));
}

/* Takes over the map, which may be NULL. */
static void set_map(Meter *meter, mt_map *map)
{
    g_free(meter->map);
    meter->map = map;
    count(&meter->histogram, map);
}

/* A pick from an edit that has changed since would take that change back, so it is run again. */
static void take_pick(Meter *meter, Measurement *m)
{
    Document *document = meter->document;
    if (m->error) {
        notices_say(document->notices, NOTICE_PASSING, "%c%s",
                    g_ascii_toupper(m->error->message[0]), m->error->message + 1);
    } else if (!mt_edit_equal(m->before, document->edit)) {
        g_queue_push_head(&meter->picks, measurement_new(meter, m->address, &m->pick));
    } else {
        mt_edit *edit = mt_edit_copy(m->edit, document->context);
        const mt_module_info *module = mt_edit_module_at(edit, m->address, NULL);
        keep_crop_in_shape(document, edit, module);
        document_replace(document, edit, module->label);
    }
}

static void start_pick(Meter *meter);

static void finish(void *data)
{
    Measurement *m = data;
    Meter *meter = m->meter;
    if (m->is_pick)
        take_pick(meter, m);
    else if (g_strcmp0(m->address, meter->address) == 0 && m->pick.curve == meter->curve)
        set_map(meter, g_steal_pointer(&m->map));
    meter->is_picking = meter->picks.length > 0;
    start_pick(meter);
    hub_tell(meter->hub, EVENT_MEASURED);
}

/* ---- Requests ---- */

/* Most photos are never measured, so the thread waits for the first need. */
static gboolean prepare(Meter *meter)
{
    static const BackgroundWork work = {
        .work = measure, .finish = finish, .free = measurement_free};
    g_autoptr(GError) error = NULL;
    if (!meter->context)
        meter->context =
            mt_context_new(&(mt_settings){.device = "cpu", .allow_missing = TRUE}, &error);
    notices_report(meter->document->notices, error);
    if (meter->context && !meter->thread) {
        meter->sampler = mt_sampler_new(meter->context, meter->document->photo);
        mt_sampler_watch(meter->sampler, goes_on, meter);
        meter->thread = background_new(&work, PRIORITY_IN_SIGHT, 1, 1);
    }
    return meter->thread != NULL;
}

static void start(Meter *meter, Measurement *m)
{
    m->before = mt_edit_copy(meter->document->edit, meter->document->context);
    m->edit = mt_edit_copy(meter->document->edit, meter->context);
    background_add(meter->thread, m);
}

static void start_pick(Meter *meter)
{
    if (meter->picks.length > 0 && !background_is_full(meter->thread))
        start(meter, g_queue_pop_head(&meter->picks));
}

void meter_pick(Meter *meter, const char *address, const mt_pick *pick)
{
    if (!meter->document || !prepare(meter))
        return;
    g_queue_push_tail(&meter->picks, measurement_new(meter, address, pick));
    meter->is_picking = TRUE;
    start_pick(meter);
    hub_tell(meter->hub, EVENT_MEASURED);
}

void meter_map(Meter *meter, const char *address, int curve)
{
    g_autofree char *last = meter->address;
    meter->address = g_strdup(address);
    if (g_strcmp0(last, address) == 0 && curve == meter->curve)
        return;
    meter->curve = curve;
    meter->is_map_stale = TRUE;
    set_map(meter, NULL);
}

void meter_refresh(Meter *meter)
{
    if (!meter->document || !meter->address || !meter->is_map_stale || !prepare(meter) ||
        background_is_full(meter->thread))
        return;
    meter->is_map_stale = FALSE;
    start(meter, measurement_new(meter, meter->address, NULL));
}

double meter_place_at(const Meter *meter, mt_point share)
{
    const mt_map *map = meter->map;
    if (!map || !(share.x >= 0 && share.x < 1 && share.y >= 0 && share.y < 1))
        return NAN;
    return map->places[(int)(share.y * map->height) * map->width + (int)(share.x * map->width)];
}

void meter_mark(Meter *meter, double place)
{
    if (place == meter->histogram.mark || (isnan(place) && isnan(meter->histogram.mark)))
        return;
    meter->histogram.mark = place;
    hub_tell(meter->hub, EVENT_MEASURED);
}

/* ---- Its life ---- */

static void note_edit(void *meter)
{
    ((Meter *)meter)->is_map_stale = TRUE;
}

Meter *meter_new(Hub *hub)
{
    Meter *meter = g_new(Meter, 1);
    *meter = (Meter){.hub = hub, .histogram.mark = NAN};
    hub_listen(hub, EVENT_EDIT, note_edit, meter, NULL);
    return meter;
}

void meter_open(Meter *meter, Document *document)
{
    g_atomic_int_set(&meter->is_closing, TRUE);
    g_clear_pointer(&meter->thread, background_free);
    g_atomic_int_set(&meter->is_closing, FALSE);
    g_clear_pointer(&meter->sampler, mt_sampler_free);
    g_queue_clear_full(&meter->picks, measurement_free);
    set_map(meter, NULL);
    meter->is_picking = FALSE;
    meter->is_map_stale = TRUE;
    meter->document = document;
}

void meter_free(Meter *meter)
{
    meter_open(meter, NULL);
    g_clear_pointer(&meter->context, mt_context_free);
    g_free(meter->address);
    g_free(meter);
}
