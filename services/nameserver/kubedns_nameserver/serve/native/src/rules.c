#include "rules.h"

/* These are the first bytes of MessagePack's values. A short array or text has its length in the low bits. */
enum {
    PACKED_MAX_SHORT_NUMBER = 0x7F,
    PACKED_SHORT_ARRAY = 0x90,
    PACKED_SHORT_TEXT = 0xA0,
    PACKED_FALSE = 0xC2,
    PACKED_UINT8 = 0xCC,
    PACKED_UINT16 = 0xCD,
    PACKED_UINT32 = 0xCE,
    PACKED_TEXT8 = 0xD9,
    PACKED_ARRAY16 = 0xDC,
};

enum {
    MAX_SHORT_ARRAY = 15,
    MAX_SHORT_TEXT = 31,
    ADDRESS_HEAD_BYTES = 2, /* An address is packed as binary data, with a byte for its length. */
    PLAIN_RULE_END_AT = RULE_TYPE_AT + 1,
    GROUP_FIELDS = 2,
    VIEW_RULE_FIELDS = 7, /* A later release may add more. */
};

/* Reads MessagePack values in turn. After a read has failed, further ones give harmless values. */
typedef struct {
    Bytes rest;
    bool failed;
} Reader;

static inline Bytes read_bytes(Reader *reader, size_t count) {
    if (count > reader->rest.size) {
        reader->failed = true;
        return EMPTY_BYTES;
    }
    Bytes taken = {reader->rest.data, count};
    reader->rest = bytes_skip(reader->rest, count);
    return taken;
}

static inline uint32_t read_big_endian(Reader *reader, size_t size) {
    Bytes bytes = read_bytes(reader, size);
    uint32_t number = 0;
    for (size_t at = 0; at < bytes.size; at++) {
        number = (number << 8) | bytes.data[at];
    }
    return number;
}

static inline unsigned read_byte(Reader *reader) {
    return read_big_endian(reader, 1);
}

static inline uint32_t read_number(Reader *reader) {
    unsigned first = read_byte(reader);
    if (first <= PACKED_MAX_SHORT_NUMBER) {
        return first;
    }
    switch (first) {
    case PACKED_UINT8:
        return read_big_endian(reader, sizeof(uint8_t));
    case PACKED_UINT16:
        return read_big_endian(reader, sizeof(uint16_t));
    case PACKED_UINT32:
        return read_big_endian(reader, sizeof(uint32_t));
    default:
        reader->failed = true;
        return 0;
    }
}

static inline unsigned read_array_length(Reader *reader) {
    unsigned first = read_byte(reader);
    if ((first & ~MAX_SHORT_ARRAY) == PACKED_SHORT_ARRAY) {
        return first & MAX_SHORT_ARRAY;
    }
    reader->failed |= first != PACKED_ARRAY16;
    return read_big_endian(reader, sizeof(uint16_t));
}

static inline Bytes read_text(Reader *reader) {
    unsigned first = read_byte(reader);
    if ((first & ~MAX_SHORT_TEXT) == PACKED_SHORT_TEXT) {
        return read_bytes(reader, first & MAX_SHORT_TEXT);
    }
    reader->failed |= first != PACKED_TEXT8;
    unsigned length = read_byte(reader);
    return read_bytes(reader, length);
}

static inline bool is_text(Bytes bytes, const char *text) {
    return bytes_equal(bytes, (Bytes){(const uint8_t *)text, strlen(text)});
}

static Mode mode_named(Bytes name) {
    if (is_text(name, MODE_NAME_LISTED)) {
        return MODE_LISTED;
    }
    if (is_text(name, MODE_NAME_SHUFFLE)) {
        return MODE_SHUFFLE;
    }
    return is_text(name, MODE_NAME_PICK) ? MODE_PICK : MODE_OTHER;
}

Mode rule_plain_mode(Bytes rule) {
    if (!type_is_address(rule_type(rule))) {
        return MODE_OTHER;
    }
    Bytes end = bytes_skip(rule, PLAIN_RULE_END_AT);
    if (is_text(end, PLAIN_RULE_LISTED)) {
        return MODE_LISTED;
    }
    return is_text(end, PLAIN_RULE_SHUFFLE) ? MODE_SHUFFLE : MODE_OTHER;
}

bool view_rule_decode(Bytes encoded, ViewRule *rule) {
    Reader reader = {.rest = encoded};
    unsigned field_count = read_array_length(&reader);
    rule->type = read_number(&reader);
    rule->mode = mode_named(read_text(&reader));
    rule->group_count = read_array_length(&reader);
    if (field_count < VIEW_RULE_FIELDS || !type_is_address(rule->type) || rule->group_count > MAX_GROUPS) {
        return false;
    }
    size_t member_size = ADDRESS_HEAD_BYTES + type_address_size(rule->type);
    for (unsigned i = 0; i < rule->group_count; i++) {
        unsigned group_fields = read_array_length(&reader);
        uint32_t weight = read_number(&reader);
        unsigned count = read_array_length(&reader);
        if (group_fields != GROUP_FIELDS || weight == 0 || count == 0) {
            return false;
        }
        rule->groups[i] = (Group){.weight = weight, .count = count};
        rule->members[i] = read_bytes(&reader, count * member_size).data;
    }
    /* The rule of a view is not for GeoIP, and so has no fields. */
    if (read_byte(&reader) != PACKED_FALSE || read_array_length(&reader) != 0) {
        return false;
    }
    rule->view = read_text(&reader);
    rule->ttl = read_number(&reader);
    return !reader.failed && rule->view.size > 0;
}

RRset view_rule_records(const ViewRule *rule, unsigned group, uint32_t ttl, uint8_t *out) {
    size_t address_size = type_address_size(rule->type);
    size_t record_size = RECORD_HEAD_BYTES + address_size;
    size_t count = rule->groups[group].count;
    if (count * record_size > UINT16_MAX) {
        return NO_RRSET;
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t *record = out + i * record_size;
        uint8_t *fields = record + POINTER_BYTES;
        write_u16(record, POINTER_BITS | HEADER_BYTES); /* The owner is the name of the question. */
        write_u16(fields + RECORD_TYPE_AT, rule->type);
        write_u16(fields + RECORD_CLASS_AT, CLASS_IN);
        write_u32(fields + RECORD_TTL_AT, ttl);
        write_u16(fields + RECORD_RDLENGTH_AT, address_size);
        const uint8_t *member = rule->members[group] + i * (ADDRESS_HEAD_BYTES + address_size);
        memcpy(record + RECORD_HEAD_BYTES, member + ADDRESS_HEAD_BYTES, address_size);
    }
    return (RRset){.type = rule->type, .count = count, .records = {out, count * record_size}};
}
