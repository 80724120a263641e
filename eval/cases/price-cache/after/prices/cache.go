package prices

import (
	"context"
	"sync"
	"time"
)

type entry struct {
	cents   int64
	expires time.Time
}

// Cache is a Source that all request handlers share.
type Cache struct {
	source  Source
	ttl     time.Duration
	mu      sync.RWMutex
	entries map[string]entry
	hits    map[string]int
}

func NewCache(source Source, ttl time.Duration) *Cache {
	return &Cache{source: source, ttl: ttl, entries: map[string]entry{}, hits: map[string]int{}}
}

func (c *Cache) lookup(key string) (int64, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	e, ok := c.entries[key]
	if !ok || time.Now().After(e.expires) {
		return 0, false
	}
	c.hits[key]++
	return e.cents, true
}

func (c *Cache) Price(ctx context.Context, sku, currency string) (int64, error) {
	if cents, ok := c.lookup(sku); ok {
		return cents, nil
	}
	cents, err := c.source.Price(ctx, sku, currency)
	if err != nil {
		return 0, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[sku] = entry{cents, time.Now().Add(c.ttl)}
	return cents, nil
}
