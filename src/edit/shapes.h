#pragma once

enum {
    MT_MOST_SHAPES = 10000
};
