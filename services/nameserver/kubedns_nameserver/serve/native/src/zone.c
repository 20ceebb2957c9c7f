#include "zone.h"

#include "hash.h"
#include "leaf.h"
#include "node.h"

#include <stdlib.h>

/* A place in a page's table. A name whose slot is taken gets the next free one. */
typedef struct {
    uint32_t tag;    /* The upper half of the name's hash saves most comparisons of names. */
    uint32_t offset; /* The entry is this far from the start of the page. It is 0 in a free slot. */
} Slot;

typedef struct __attribute__((packed)) {
    uint32_t node_size;
    uint8_t name_size;
    uint8_t name_and_node[]; /* A pointer stands in place of a borrowed node. */
} Entry;

/* The entries follow the slots. At least a third of the slots stay free, so every search ends. */
struct Page {
    uint32_t slot_mask;
    uint32_t used_bytes;
    Slot slots[];
};

/* This replaces an invalid node, so that Python decides what its queries get. */
static const uint8_t PLACEHOLDER_NODE[] = {NODE_NEEDS_PYTHON};

static uint32_t tag_of(uint64_t hash) {
    return hash >> 32;
}

static bool value_is_valid(Bytes key, Bytes value) {
    if (!node_is_valid(value)) {
        return false;
    }
    /* In a chain, a value without sets says that its prefix is split. */
    bool is_leaf = key.data[0] == (uint8_t)KEY_OF_CHAIN[0] && value.size > NODE_FLAGS_BYTES;
    return !is_leaf || leaf_is_valid(value);
}

/* Returns what an entry holds for the node: its bytes, or those of the pointer to them. */
static Bytes stored_form(const Bytes *node) {
    if (node->size >= BORROWED_NODE_BYTES) {
        return (Bytes){(const uint8_t *)&node->data, sizeof node->data};
    }
    return *node;
}

static Bytes entry_node(const Entry *entry) {
    const uint8_t *stored = entry->name_and_node + entry->name_size;
    Bytes node = {stored, entry->node_size};
    if (node.size >= BORROWED_NODE_BYTES) {
        memcpy(&node.data, stored, sizeof node.data);
    }
    return node;
}

size_t page_bytes_for(Bytes name, Bytes node) {
    return name.size + stored_form(&node).size;
}

Page *page_new(size_t name_count, size_t total_bytes) {
    /* The names fill less than two thirds of the slots. */
    size_t slot_count = 2;
    while (2 * slot_count < 3 * name_count + 2) {
        slot_count *= 2;
    }
    size_t table_size = sizeof(Page) + slot_count * sizeof(Slot);
    size_t size = table_size + name_count * (sizeof(Entry) + sizeof PLACEHOLDER_NODE) + total_bytes;
    if (size >= UINT32_MAX) {
        return NULL;
    }
    Page *page = malloc(size);
    if (!page) {
        return NULL;
    }
    memset(page, 0, table_size);
    page->slot_mask = slot_count - 1;
    page->used_bytes = table_size;
    return page;
}

void page_add(Page *page, Bytes name, Bytes node) {
    if (name.size == 0 || name.size > MAX_NAME_BYTES) {
        return; /* No query can ask for it. */
    }
    if (!value_is_valid(name, node)) {
        node = (Bytes){PLACEHOLDER_NODE, sizeof PLACEHOLDER_NODE};
    }
    uint64_t hash = hash_seeded(name);
    uint32_t i = hash & page->slot_mask;
    while (page->slots[i].offset != 0) {
        i = (i + 1) & page->slot_mask;
    }
    page->slots[i] = (Slot){.tag = tag_of(hash), .offset = page->used_bytes};

    Entry *entry = (Entry *)((uint8_t *)page + page->used_bytes);
    entry->node_size = node.size;
    entry->name_size = name.size;
    memcpy(entry->name_and_node, name.data, name.size);
    Bytes stored = stored_form(&node);
    memcpy(entry->name_and_node + name.size, stored.data, stored.size);
    page->used_bytes += sizeof(Entry) + name.size + stored.size;
}

inline Bytes page_get(const Page *page, Bytes name) {
    uint64_t hash = hash_seeded(name);
    for (uint32_t i = hash & page->slot_mask; page->slots[i].offset != 0; i = (i + 1) & page->slot_mask) {
        if (page->slots[i].tag != tag_of(hash)) {
            continue;
        }
        const Entry *entry = (const Entry *)((const uint8_t *)page + page->slots[i].offset);
        if (bytes_equal((Bytes){entry->name_and_node, entry->name_size}, name)) {
            return entry_node(entry);
        }
    }
    return NO_BYTES;
}

Bytes zone_get(const Zone *zone, Bytes name) {
    const Page *page = zone->pages[0];
    if (zone->page_mask != 0) {
        page = zone->pages[hash_crc32(name) & zone->page_mask];
    }
    return page_get(page, name);
}
