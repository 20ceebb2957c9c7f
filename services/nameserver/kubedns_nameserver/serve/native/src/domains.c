#include "domains.h"

#include "hash.h"
#include "names.h"

#include <stdlib.h>

enum { GROWTH_FACTOR = 4 };

static Bytes domain_name(const Domain *domain) {
    return (Bytes){domain->name, domain->name_size};
}

static size_t bucket_count(const Domains *domains) {
    return domains->buckets ? domains->bucket_mask + 1 : 0;
}

/* Returns the pointer that leads to the name's entry, or else the NULL that ends the name's bucket. */
static Domain **find_pointer(const Domains *domains, Bytes name) {
    Domain **pointer = &domains->buckets[hash_seeded(name) & domains->bucket_mask];
    while (*pointer && !bytes_equal(domain_name(*pointer), name)) {
        pointer = &(*pointer)->next;
    }
    return pointer;
}

Domain *domains_get(const Domains *domains, Bytes name) {
    if (domains->count == 0) {
        return NULL;
    }
    return *find_pointer(domains, name);
}

Domain *domains_closest(const Domains *domains, Bytes name) {
    for (; name.size > 0; name = name_parent(name)) {
        Domain *domain = domains_get(domains, name);
        if (domain && domain->is_served) {
            return domain;
        }
    }
    return NULL;
}

static bool grow_table(Domains *domains) {
    size_t larger_count = GROWTH_FACTOR * (domains->bucket_mask + 1);
    Domains larger = {
        .buckets = calloc(larger_count, sizeof(Domain *)),
        .bucket_mask = larger_count - 1,
        .count = domains->count,
    };
    if (!larger.buckets) {
        return false;
    }
    for (size_t i = 0; i < bucket_count(domains); i++) {
        while (domains->buckets[i]) {
            Domain *domain = domains->buckets[i];
            domains->buckets[i] = domain->next;
            domain->next = NULL;
            *find_pointer(&larger, domain_name(domain)) = domain;
        }
    }
    free(domains->buckets);
    *domains = larger;
    return true;
}

Domain *domains_add(Domains *domains, Bytes name) {
    if (domains->count >= domains->bucket_mask && !grow_table(domains)) {
        return NULL;
    }
    Domain **pointer = find_pointer(domains, name);
    if (*pointer) {
        return *pointer;
    }
    Domain *domain = calloc(1, sizeof(Domain) + name.size);
    if (!domain) {
        return NULL;
    }
    domain->name_size = name.size;
    memcpy(domain->name, name.data, name.size);
    *pointer = domain;
    domains->count++;
    return domain;
}

void domains_remove(Domains *domains, Domain *domain) {
    *find_pointer(domains, domain_name(domain)) = domain->next;
    domains->count--;
    free(domain);
}

void domains_clear(Domains *domains, void (*release)(void *zone_owner)) {
    for (size_t i = 0; i < bucket_count(domains); i++) {
        while (domains->buckets[i]) {
            release(domains->buckets[i]->zone_owner);
            domains_remove(domains, domains->buckets[i]);
        }
    }
    free(domains->buckets);
    *domains = (Domains){0};
}
