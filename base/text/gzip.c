/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "base/text/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    BLOCK_SIZE = 1 << 16,
    GZIP_WINDOW = MAX_WBITS + 16,
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(z_stream, inflateEnd)

bool ys_is_gzip(const GString *bytes)
{
    return g_str_has_prefix(bytes->str, "\x1f\x8b");
}

/* Zeros may pad a member to the end of a block. */
static bool start_next_member(z_stream *stream)
{
    for (; stream->avail_in > 0 && *stream->next_in == 0; stream->avail_in--)
        stream->next_in++;
    return stream->avail_in > 0 && inflateReset(stream) == Z_OK;
}

static bool unpack(z_stream *stream, size_t limit, YsOrigin origin, GString *data, GError **error)
{
    unsigned char block[BLOCK_SIZE];
    for (;;) {
        stream->next_out = block;
        stream->avail_out = sizeof block;
        int status = inflate(stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return ys_fail(error, origin, "is a gzip file that is %s. Copy or compress it again",
                           status == Z_BUF_ERROR ? "cut short" : "damaged");
        size_t count = sizeof block - stream->avail_out;
        if (data->len + count > limit)
            return ys_fail(error, origin,
                           "unpacks to more than the limit of %zu MiB. Split it into several files",
                           limit >> 20);
        g_string_append_len(data, (const char *)block, (gssize)count);
        if (status == Z_STREAM_END && !start_next_member(stream))
            return true;
    }
}

/* With these, zlib runs out of memory in the way that the rest of the program does. */
static void *allocate(G_GNUC_UNUSED void *data, uInt count, uInt size)
{
    return g_malloc_n(count, size);
}

static void release(G_GNUC_UNUSED void *data, void *block)
{
    g_free(block);
}

GString *ys_gunzip(const GString *packed, size_t limit, YsOrigin origin, GError **error)
{
    g_auto(z_stream) stream = {.next_in = (const Bytef *)packed->str,
                               .avail_in = (uInt)packed->len,
                               .zalloc = allocate,
                               .zfree = release};
    inflateInit2(&stream, GZIP_WINDOW);
    g_autoptr(GString) data = g_string_new(NULL);
    return unpack(&stream, limit, origin, data, error) ? g_steal_pointer(&data) : NULL;
}
