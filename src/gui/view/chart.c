#include "view/chart.h"

Chart chart_through(Editor *editor, const mt_pipe *pipe)
{
    Chart chart = {pipe, &editor->preview->viewport};
    if (!chart.pipe)
        return chart;
    int width, height, channels;
    const mt_extent extent = mt_pipe_get_extent(chart.pipe);
    mt_pipe_get_size(chart.pipe, &width, &height, &channels);
    chart.sensor = times((mt_point){extent.sensor_width, extent.sensor_height},
                         1.0 / MIN(extent.sensor_width, extent.sensor_height));
    chart.picture = (mt_point){width, height};
    return chart;
}

Chart chart_of(Editor *editor)
{
    return chart_through(editor, preview_geometry(editor->preview));
}

mt_point chart_to_view(const Chart *chart, mt_point in_plane)
{
    const mt_point pixel = mt_pipe_from_sensor(
        chart->pipe, (mt_point){in_plane.x / chart->sensor.x, in_plane.y / chart->sensor.y});
    return viewport_from_share(chart->viewport,
                               (mt_point){pixel.x / chart->picture.x, pixel.y / chart->picture.y});
}

mt_point chart_from_view(const Chart *chart, mt_point in_view)
{
    const mt_point share = viewport_to_share(chart->viewport, in_view);
    const mt_point on_sensor = mt_pipe_to_sensor(
        chart->pipe, (mt_point){share.x * chart->picture.x, share.y * chart->picture.y});
    return (mt_point){on_sensor.x * chart->sensor.x, on_sensor.y * chart->sensor.y};
}

mt_point chart_read(const Chart *chart, const float share[2])
{
    return (mt_point){share[0] * chart->sensor.x, share[1] * chart->sensor.y};
}

void chart_write(const Chart *chart, float share[2], mt_point in_plane)
{
    share[0] = (float)(in_plane.x / chart->sensor.x);
    share[1] = (float)(in_plane.y / chart->sensor.y);
}
