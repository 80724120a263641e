package status

import (
	"context"
	"sync"
)

// Replicas are the database's three hosts.
type Replicas [3]string

// Probe returns each host's error, in order. ping must be safe for concurrent use.
func Probe(ctx context.Context, hosts Replicas, ping func(context.Context, string) error) []error {
	results := make([]error, len(hosts))
	var wg sync.WaitGroup
	for i, host := range hosts {
		wg.Add(1)
		go func() {
			defer wg.Done()
			results[i] = ping(ctx, host)
		}()
	}
	wg.Wait()
	return results
}
