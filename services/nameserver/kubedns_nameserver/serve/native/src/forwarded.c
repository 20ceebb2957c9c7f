#include "forwarded.h"

#include "clock.h"

enum {
    TTL_BYTES = 4,
    TTL_OFFSET_BYTES = 2,
};

typedef struct {
    int64_t stored_at_ns;
    int64_t expires_at_ns;
    uint16_t flags;
    uint16_t counts[SECTION_COUNT];
} ForwardedHead;

_Static_assert(sizeof(ForwardedHead) == FORWARDED_HEAD_BYTES, "forward_cache.py packs a ForwardedHead.");

/* A view of an encoded reply. */
typedef struct {
    ForwardedHead head;
    Bytes ttl_offsets; /* Each says where `records` has a TTL. */
    Bytes records;
} Forwarded;

/* The kind of the key holds the two flags of the question. */
static CacheKey key_of(const Question *question) {
    return (CacheKey){
        .kind = (question->dnssec_ok << 1) | question->checking_disabled,
        .type = question->type,
        .context = EMPTY_BYTES,
        .subject = question->name,
    };
}

/* Returns false if the bytes are absent or too few. */
static bool decode(Bytes encoded, Forwarded *reply) {
    if (encoded.size < sizeof reply->head) {
        return false;
    }
    memcpy(&reply->head, encoded.data, sizeof reply->head);
    Bytes rest = bytes_skip(encoded, sizeof reply->head);
    const uint16_t *counts = reply->head.counts;
    size_t record_count = counts[SECTION_ANSWER] + counts[SECTION_AUTHORITY] + counts[SECTION_ADDITIONAL];
    reply->ttl_offsets = (Bytes){rest.data, record_count * TTL_OFFSET_BYTES};
    if (rest.size < reply->ttl_offsets.size) {
        return false;
    }
    reply->records = bytes_skip(rest, reply->ttl_offsets.size);
    return true;
}

bool forwarded_is_valid(Bytes encoded) {
    Forwarded reply;
    if (!decode(encoded, &reply) || reply.head.stored_at_ns < 0) {
        return false;
    }
    for (size_t at = 0; at < reply.ttl_offsets.size; at += TTL_OFFSET_BYTES) {
        if (read_u16(reply.ttl_offsets.data + at) + TTL_BYTES > reply.records.size) {
            return false;
        }
    }
    unsigned rcode = reply.head.flags & ~(FORWARDED_AA | FLAG_AD);
    return rcode == RCODE_NOERROR || rcode == RCODE_NXDOMAIN;
}

bool forwarded_is_kept(const Forwarder *forwarder, const Question *question) {
    CacheKey key = key_of(question);
    return cache_get(&forwarder->replies, &key).data != NULL;
}

void forwarded_keep(Forwarder *forwarder, const Question *question, Bytes encoded) {
    CacheKey key = key_of(question);
    cache_put(&forwarder->replies, &key, encoded);
}

bool forwarded_write(const Forwarder *forwarder, const Question *question, int64_t now_ns, Writer *writer,
                     unsigned *flags) {
    CacheKey key = key_of(question);
    Forwarded reply;
    if (!decode(cache_get(&forwarder->replies, &key), &reply)) {
        return false;
    }
    if (now_ns >= reply.head.expires_at_ns || reply.records.size > writer_free_bytes(writer)) {
        return false;
    }
    /* The client's question has the length of the forwarded one, so every compression pointer stays right. */
    uint8_t *records = writer->message + writer->size;
    writer_append(writer, reply.records);
    for (Section section = 0; section < SECTION_COUNT; section++) {
        writer->counts[section] = reply.head.counts[section];
    }
    *flags = reply.head.flags;

    /* A worker may have read its clock before the reply was stored. No TTL ends before the reply expires. */
    int64_t age = (now_ns - reply.head.stored_at_ns) / NANOSECONDS_PER_SECOND;
    if (age > 0) {
        for (size_t at = 0; at < reply.ttl_offsets.size; at += TTL_OFFSET_BYTES) {
            uint8_t *ttl = records + read_u16(reply.ttl_offsets.data + at);
            write_u32(ttl, read_u32(ttl) - age);
        }
    }
    return true;
}
