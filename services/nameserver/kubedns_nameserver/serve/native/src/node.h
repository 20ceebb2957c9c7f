/* A node holds all records of one name, in the format of answer/nodes.py: one byte of flags, then for each
 * type a head and its records. A stored record stands as in a reply, with a pointer to the question as owner.
 *
 * A node is validated once, when it is copied into a page. The other functions here check nothing. */
#pragma once

#include "bytes.h"
#include "wire.h"

enum {
    NODE_FLAGS_BYTES = 1,
    /* A query that meets a node with one of these flags is passed on. */
    NODE_NEEDS_PYTHON = NODE_MAKES_PODS,
};

/* A node holds the rules of answer/policy.py as records of this type. */
enum { TYPE_POLICY = TYPE_MAILA };

/* These fields are the head of a set. */
enum {
    SET_TYPE_AT = 0,
    SET_COUNT_AT = 2,
    SET_SIZE_AT = 4,
};

/* A view of `count` stored records of one type. A count of 0 means that there is no such set. */
typedef struct {
    unsigned type;
    unsigned count;
    Bytes records;
} RRset;

#define NO_RRSET ((RRset){0})

bool node_is_valid(Bytes node);

static inline unsigned node_flags(Bytes node) {
    return node.data[0];
}

/* Returns the set whose head is at that offset. */
static inline RRset node_rrset_at(Bytes node, size_t at) {
    const uint8_t *head = node.data + at;
    return (RRset){
        .type = read_u16(head + SET_TYPE_AT),
        .count = read_u16(head + SET_COUNT_AT),
        .records = {head + SET_HEAD_BYTES, read_u16(head + SET_SIZE_AT)},
    };
}

/* Returns the node's set of that type. ANY gets the first set only (RFC 8482). The node may be absent. */
static inline RRset node_rrset(Bytes node, unsigned type) {
    size_t at = NODE_FLAGS_BYTES;
    while (at < node.size) {
        RRset rrset = node_rrset_at(node, at);
        if (type == rrset.type || type == TYPE_ANY) {
            return rrset;
        }
        at += SET_HEAD_BYTES + rrset.records.size;
    }
    return NO_RRSET;
}

static inline unsigned record_type(const uint8_t *record) {
    return read_u16(record + POINTER_BYTES + RECORD_TYPE_AT);
}

static inline Bytes record_rdata(const uint8_t *record) {
    return (Bytes){record + RECORD_HEAD_BYTES, read_u16(record + POINTER_BYTES + RECORD_RDLENGTH_AT)};
}

static inline const uint8_t *record_next(const uint8_t *record) {
    return record + RECORD_HEAD_BYTES + record_rdata(record).size;
}

/* The set must not be empty. */
static inline uint32_t rrset_ttl(RRset rrset) {
    return read_u32(rrset.records.data + POINTER_BYTES + RECORD_TTL_AT);
}

/* RFC 2308 section 3: a negative answer lives for the smaller of the SOA's TTL and its minimum. */
static inline uint32_t soa_negative_ttl(RRset soa) {
    uint32_t minimum = read_u32(soa.records.data + soa.records.size - SOA_MINIMUM_BYTES);
    uint32_t ttl = rrset_ttl(soa);
    return minimum < ttl ? minimum : ttl;
}

/* These two split a set that is not empty, and whose first record has another type than the rest. */
static inline RRset rrset_first(RRset rrset, unsigned type) {
    const uint8_t *record = rrset.records.data;
    return (RRset){.type = type, .count = 1, .records = {record, record_next(record) - record}};
}

static inline RRset rrset_after_first(RRset rrset, unsigned type) {
    Bytes rest = bytes_skip(rrset.records, rrset_first(rrset, type).records.size);
    return (RRset){.type = type, .count = rrset.count - 1, .records = rest};
}

static inline bool type_is_address(unsigned type) {
    return type == TYPE_A || type == TYPE_AAAA;
}

/* The type must be A or AAAA. */
static inline size_t type_address_size(unsigned type) {
    return type == TYPE_A ? IPV4_BYTES : IPV6_BYTES;
}

/* Tells whether records of this type name a host, whose addresses go into the additional section. */
static inline bool type_has_host(unsigned type) {
    return type == TYPE_NS || type == TYPE_MX || type == TYPE_SRV;
}

/* Returns the offset of the first name in the data of a type that has one. */
static inline size_t type_name_offset(unsigned type) {
    switch (type) {
    case TYPE_MX:
        return MX_HOST_AT;
    case TYPE_SRV:
        return SRV_HOST_AT;
    default:
        return 0;
    }
}
