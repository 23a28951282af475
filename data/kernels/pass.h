/* Passes. A pass runs one function for every pixel of a rectangle, on the CPU or on a device.
 *
 * Declare it after its function, in the header that C and OpenCL share:
 *
 *     MT_INLINE void shift(mt_io io, const shift_args *a, int x, int y) { ... }
 *     MT_PASS(shift, shift_args)
 *
 *     MT_INLINE mt_rgb tint(mt_rgb pixel, const tint_args *a) { ... }
 *     MT_FORMULA_PASS(tint, tint_args)
 *
 * In OpenCL that is the kernel. In C it is what MT_RUN() calls:
 *
 *     MT_RUN(target, tile, shift, &args, area, (mt_io){in, out, aux});
 *     MT_RUN(target, tile, tint, &args, in, out);
 *
 * A function may not read what it writes for another pixel. */
#pragma once

#include "image.h"

#ifdef __OPENCL_VERSION__

#define MT_PASS(function, args_type) MT_STEP_KERNEL(function, args_type)
#define MT_SHARED_PASS(function, args_type) MT_STEP_KERNEL(function, args_type)
#define MT_FORMULA_PASS(formula, args_type) MT_FORMULA_KERNEL(formula, args_type)

#else

typedef struct mt_tile mt_tile;

/* Where a pass runs. A module lists its passes once, in a function that process() calls with
 * MT_ON_CPU and process_cl() with MT_ON_DEVICE. */
typedef enum {
    MT_ON_CPU,
    MT_ON_DEVICE,
} mt_target;

/* Runs a pass. After `args` come an area and an mt_io, or for a formula two images: it reads the
 * first and fills the second, which may be the same. */
#define MT_RUN(target, tile, pass, args, ...)                                                \
    do {                                                                                     \
        _Static_assert(__builtin_types_compatible_p(__typeof__(*(args)), mt_args_of_##pass), \
                       "these are not the arguments that " #pass " is declared with");       \
        mt_pass_##pass(target, tile, args, __VA_ARGS__);                                     \
    } while (0)

#define MT_PASS(function, args_type) MT_DEFINE_AREA_PASS(MT_STEP_ON, function, args_type)

/* For a module whose tile may be the only one. The idle threads then share the rows of this pass.
 */
#define MT_SHARED_PASS(function, args_type) \
    MT_DEFINE_AREA_PASS(MT_SHARED_STEP_ON, function, args_type)

#define MT_FORMULA_PASS(formula, args_type)                                                  \
    MT_CHECK_PASS(formula, args_type, mt_rgb(mt_rgb, const args_type *))                     \
    MT_INLINE void mt_pass_##formula(mt_target target, mt_tile *tile, const args_type *args, \
                                     mt_image in, mt_image out)                              \
    {                                                                                        \
        MT_CONVERT_ON(target, tile, formula, in, out, args);                                 \
    }

/* ---- The parts that a pass is made of. By themselves they check nothing. ---- */

/* OpenCL allows a kernel 1024 bytes of parameters, and the images take some of them. */
#define MT_MOST_ARGS_SIZE 876

// NOLINTBEGIN(bugprone-macro-parentheses): `args_type` is a type
#define MT_CHECK_PASS(function, args_type, signature)                                          \
    _Static_assert(__INCLUDE_LEVEL__ > 0, #function " has no kernel: declare it in a header"); \
    _Static_assert(__builtin_types_compatible_p(__typeof__(function), signature),              \
                   #function " does not have the type " #signature);                           \
    _Static_assert(sizeof(args_type) <= MT_MOST_ARGS_SIZE,                                     \
                   #args_type " is too large for a kernel: use a table");                      \
    typedef args_type mt_args_of_##function;

/* It is inlined, so that the CPU's loop sees the constants of each call. */
#define MT_DEFINE_AREA_PASS(run, function, args_type)                                         \
    MT_CHECK_PASS(function, args_type, void(mt_io, const args_type *, int, int))              \
    MT_INLINE void mt_pass_##function(mt_target target, mt_tile *tile, const args_type *args, \
                                      mt_rect area, mt_io io)                                 \
    {                                                                                         \
        run(target, tile, function, area, io, args);                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)

#ifdef __cplusplus
extern "C" {
#endif
/* Runs the kernel NAME_kernel of the module's program, with one work-item per pixel of `area`. */
void mt_tile_launch(mt_tile *tile, const char *name, mt_rect area, mt_io io, const void *args,
                    size_t args_size);
#ifdef __cplusplus
}
#endif

/* The device's counterparts of MT_RUN_STEP and MT_RUN_FORMULA. */
#define MT_LAUNCH_STEP(tile, step, area, io, args) \
    mt_tile_launch(tile, #step, area, io, args, sizeof *(args))
#define MT_LAUNCH_FORMULA(tile, formula, in, out, args) \
    mt_tile_launch(tile, #formula, (out).rect, (mt_io){in, out, {0}}, args, sizeof *(args))

#define MT_STEP_ON(target, tile, step, area, io, args)  \
    do {                                                \
        if ((target) == MT_ON_DEVICE)                   \
            MT_LAUNCH_STEP(tile, step, area, io, args); \
        else                                            \
            MT_RUN_STEP(step, area, io, args);          \
    } while (0)

/* The same as MT_STEP_ON, for a tile that may be the only one: the idle threads then share its
 * rows. */
#define MT_SHARED_STEP_ON(target, tile, step, area, io, args)                               \
    do {                                                                                    \
        const mt_rect all_ = (area);                                                        \
        const mt_io images_ = (io);                                                         \
        if ((target) == MT_ON_DEVICE) {                                                     \
            MT_LAUNCH_STEP(tile, step, all_, images_, args);                                \
            break;                                                                          \
        }                                                                                   \
        _Pragma("omp parallel for if (all_.height > 64) schedule(dynamic, 16)")             \
            MT_FOR_EACH_ROW (all_, row_)                                                    \
                MT_RUN_STEP(step, ((mt_rect){all_.x, row_, all_.width, 1}), images_, args); \
    } while (0)

/* The same for a formula, from one image into another. */
#define MT_CONVERT_ON(target, tile, formula, in, out, args)  \
    do {                                                     \
        if ((target) == MT_ON_DEVICE)                        \
            MT_LAUNCH_FORMULA(tile, formula, in, out, args); \
        else                                                 \
            MT_RUN_FORMULA(formula, in, out, args);          \
    } while (0)

#endif
