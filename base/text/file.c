/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Reads a whole file into memory, within a limit, and unpacks it if it is compressed with gzip. */
#include "base/text/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <zlib.h>

enum {
    BLOCK_SIZE = 1 << 16,
    GZIP_WINDOW = MAX_WBITS + 16,
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(z_stream, inflateEnd)

/* Zeros may pad a member to the end of a block. */
static bool start_next_member(z_stream *stream)
{
    for (; stream->avail_in > 0 && *stream->next_in == 0; stream->avail_in--)
        stream->next_in++;
    return stream->avail_in > 0 && inflateReset(stream) == Z_OK;
}

/* Appends the data of all the members. It is an error if that is more than `limit`, or if the file
 * is cut short or damaged. */
static bool gunzip(const GString *packed, size_t limit, YsOrigin origin, GString *data,
                   GError **error)
{
    g_auto(z_stream) stream = {.next_in = ys_unconst(packed->str), .avail_in = (uInt)packed->len};
    inflateInit2(&stream, GZIP_WINDOW);
    unsigned char block[BLOCK_SIZE];
    for (;;) {
        stream.next_out = block;
        stream.avail_out = sizeof block;
        int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            return ys_fail(error, origin, "is a gzip file that is %s. Copy or compress it again",
                           status == Z_BUF_ERROR ? "cut short" : "damaged");
        size_t count = sizeof block - stream.avail_out;
        if (data->len + count > limit)
            return ys_fail(error, origin,
                           "unpacks to more than the limit of %zu MiB. Split it into several files",
                           limit >> 20);
        g_string_append_len(data, (const char *)block, (gssize)count);
        if (status == Z_STREAM_END && !start_next_member(&stream))
            return true;
    }
}

const char *ys_file_name(const char *path)
{
    return g_str_equal(path, "-") ? "standard input" : path;
}

/* False if there is more than `limit`. A regular file tells that before it is read. */
static bool read_within(FILE *file, size_t limit, GString *bytes)
{
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) &&
        (uint64_t)status.st_size > limit)
        return false;
    char block[BLOCK_SIZE];
    for (size_t count = 0; (count = fread(block, 1, sizeof block, file)) > 0;) {
        if (bytes->len + count > limit)
            return false;
        g_string_append_len(bytes, block, (gssize)count);
    }
    return true;
}

GString *ys_file_read(const char *path, size_t limit, GError **error)
{
    YsOrigin origin = {ys_file_name(path), 0};
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autofree char *most = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    FILE *file = g_str_equal(path, "-") ? stdin : fopen(path, "re");
    bool is_read = true;
    if (file && !read_within(file, limit, bytes))
        is_read = ys_fail(error, origin,
                          "is larger than the limit of %s. Split it into several files", most);
    else if (!file || ferror(file))
        is_read = ys_fail(error, origin, "cannot be read: %s. Check the path and its permissions",
                          g_strerror(errno));
    if (file && file != stdin)
        (void)fclose(file);
    return is_read ? g_steal_pointer(&bytes) : NULL;
}

GString *ys_file_read_unpacked(const char *path, size_t limit, GError **error)
{
    g_autoptr(GString) bytes = ys_file_read(path, limit, error);
    if (!bytes || !g_str_has_prefix(bytes->str, "\x1f\x8b"))
        return g_steal_pointer(&bytes);
    g_autoptr(GString) data = g_string_new(NULL);
    YsOrigin origin = {ys_file_name(path), 0};
    return gunzip(bytes, limit, origin, data, error) ? g_steal_pointer(&data) : NULL;
}
