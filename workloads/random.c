/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lets GSL draw from a key, as if from a generator. */
#include "workloads/random.h"

YsKey ys_key_from_name(const char *name)
{
    YsKey key = 0;
    for (; *name; name++)
        key = ys_key_derive(key, (unsigned char)*name);
    return key;
}

static void set_key(void *state, unsigned long key)
{
    YsRandom *random = state;
    random->key = key;
    random->counter = 0;
}

static YsKey next_key(YsRandom *random)
{
    return ys_key_derive(random->key, random->counter++);
}

static unsigned long next_whole(void *state)
{
    return (unsigned long)(next_key(state) >> 32);
}

static double next_uniform(void *state)
{
    return ys_key_uniform(next_key(state));
}

static const gsl_rng_type KEYED = {
    .name = "yarnsim-keyed",
    .max = UINT32_MAX,
    .min = 0,
    .size = sizeof(YsRandom),
    .set = set_key,
    .get = next_whole,
    .get_double = next_uniform,
};

const gsl_rng *ys_random_start(YsRandom *random, YsKey key)
{
    *random = (YsRandom){.generator = {&KEYED, random}, .key = key};
    return &random->generator;
}
