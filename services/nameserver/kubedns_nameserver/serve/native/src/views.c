#include "views.h"

/* Says whether one of a list's networks holds an address. */
typedef struct {
    bool found;
    unsigned bits; /* This many bits of the address decide that. */
} Finding;

/* Returns how many leading bits two addresses of that size have in common. */
static unsigned shared_bits(const uint8_t *a, const uint8_t *b, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t differing = read_u32(a + at) ^ read_u32(b + at);
        if (differing != 0) {
            return 8 * at + __builtin_clz(differing);
        }
    }
    return 8 * size;
}

static inline bool starts_after(const Network *network, Bytes address) {
    if (network->address_size != address.size) {
        return network->address_size > address.size;
    }
    if (address.size == IPV4_BYTES) {
        return read_u32(network->address) > read_u32(address.data);
    }
    return memcmp(network->address, address.data, address.size) > 0;
}

/* Returns the index of the first network that starts after the address, or their count.
 * No processor can predict which half has the address, so the steps add a product instead of branching. */
static size_t first_after(SortedNetworks networks, Bytes address) {
    if (networks.count == 0) {
        return 0;
    }
    size_t low = 0;
    for (size_t left = networks.count; left > 1; left -= left / 2) {
        low += (left / 2) * !starts_after(&networks.items[low + left / 2], address);
    }
    return low + !starts_after(&networks.items[low], address);
}

static Finding search(SortedNetworks networks, Bytes address) {
    size_t after = first_after(networks, address);
    unsigned bits = 0;
    /* No other network shares more bits with the address than one of its two neighbours. */
    for (size_t i = after > 0 ? after - 1 : 0; i <= after && i < networks.count; i++) {
        const Network *network = &networks.items[i];
        if (network->address_size != address.size) {
            continue;
        }
        unsigned shared = shared_bits(network->address, address.data, address.size);
        if (shared >= network->prefix_bits) {
            return (Finding){.found = true, .bits = network->prefix_bits};
        }
        if (shared + 1 > bits) {
            bits = shared + 1;
        }
    }
    return (Finding){.found = false, .bits = bits};
}

bool view_networks_hold(const View *view, const Client *client, unsigned *scope) {
    if (!client->subnet.data || !search(view->trusted, client->source).found) {
        return search(view->networks, client->source).found;
    }
    Finding finding = search(view->networks, client->subnet);
    /* Resolvers take scope 0 to cover the other family as well. */
    unsigned bits = finding.bits > 0 ? finding.bits : 1;
    if (bits > *scope) {
        *scope = bits;
    }
    /* A subnet that is wider than the network has clients outside it too. */
    return finding.found && finding.bits <= client->subnet_prefix;
}
