/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "sim/input/history/log.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "base/bounds.h"

#define ZSTD_MARK "\x28\xb5\x2f\xfd"

enum {
    BLOCK_SIZE = 1 << 16
};

struct YsLog {
    char *at; /* what has been unpacked but not yet read */
    char *end;
    GString *buffer; /* that those point into; NULL for a borrowed text */
    gzFile file;     /* which passes on unchanged what is not gzip */
    ZSTD_DStream *zstd;
    ZSTD_inBuffer packed;
    char *block; /* of `packed` */
    bool is_within_frame;
    bool has_ended;
    bool is_broken;
};

static size_t read_block(YsLog *log, char *block)
{
    int count = gzread(log->file, block, BLOCK_SIZE);
    int status = Z_OK;
    gzerror(log->file, &status);
    log->is_broken |= status != Z_OK;
    return (size_t)MAX(count, 0);
}

static size_t unpack_block(YsLog *log, void *block)
{
    ZSTD_outBuffer out = {block, BLOCK_SIZE, 0};
    while (out.pos == 0) {
        if (log->packed.pos == log->packed.size)
            log->packed = (ZSTD_inBuffer){log->block, read_block(log, log->block), 0};
        if (log->packed.size == 0 && !log->is_within_frame)
            break;
        size_t hint = ZSTD_decompressStream(log->zstd, &out, &log->packed);
        log->is_within_frame = hint != 0;
        if (ZSTD_isError(hint) || (log->packed.size == 0 && out.pos == 0)) {
            log->is_broken = true;
            return 0;
        }
    }
    return out.pos;
}

/* False at the end. */
static bool read_more(YsLog *log)
{
    if (log->has_ended)
        return false;
    GString *buffer = g_string_erase(log->buffer, 0, log->at - log->buffer->str);
    size_t length = buffer->len;
    size_t count = 0;
    char *block = g_string_set_size(buffer, length + BLOCK_SIZE)->str + length;
    if (length > YS_MAX_FILE_SIZE)
        log->is_broken = true;
    else
        count = log->zstd ? unpack_block(log, block) : read_block(log, block);
    log->at = g_string_truncate(buffer, length + count)->str;
    log->end = log->at + buffer->len;
    log->has_ended = count == 0;
    return count > 0;
}

YsLog *ys_log_open(const char *path)
{
    gzFile file = gzopen(path, "rbe");
    if (!file)
        return NULL;
    YsLog *log = g_new(YsLog, 1);
    *log = (YsLog){.buffer = g_string_new(NULL), .file = file};
    log->at = log->end = log->buffer->str;
    read_more(log);
    if (g_str_has_prefix(log->at, ZSTD_MARK)) {
        log->zstd = ZSTD_createDStream();
        log->block = memcpy(g_malloc(BLOCK_SIZE), log->at, log->buffer->len);
        log->packed = (ZSTD_inBuffer){log->block, log->buffer->len, 0};
        log->at = log->end;
    }
    return log;
}

YsLog *ys_log_of_text(char *text)
{
    YsLog *log = g_new0(YsLog, 1);
    log->at = text;
    log->end = text + strlen(text);
    log->has_ended = true;
    return log;
}

void ys_log_free(YsLog *log)
{
    if (log && log->file) {
        gzclose(log->file);
        g_string_free(log->buffer, TRUE);
        ZSTD_freeDStream(log->zstd);
        g_free(log->block);
    }
    g_free(log);
}

const char *ys_log_peek(YsLog *log)
{
    while (log->end - log->at < BLOCK_SIZE && read_more(log))
        continue;
    return log->at;
}

char *ys_log_next_line(YsLog *log)
{
    size_t length = 0;
    char *end = NULL;
    while (!(end = memchr(log->at + length, '\n', (size_t)(log->end - log->at) - length))) {
        length = (size_t)(log->end - log->at);
        if (!read_more(log))
            break;
    }
    char *line = log->at;
    if (!end && length == 0)
        return NULL;
    log->at = end ? end + 1 : log->end;
    end = end ? end : log->end;
    while (end > line && g_ascii_isspace(end[-1]))
        end--;
    *end = '\0';
    return line;
}

const char *ys_log_rest(YsLog *log, size_t *length)
{
    while (read_more(log))
        continue;
    *length = (size_t)(log->end - log->at);
    return log->at;
}

bool ys_log_is_broken(const YsLog *log)
{
    return log->is_broken;
}
