package status

import "context"

// Replicas are the database's three hosts.
type Replicas [3]string

// Probe returns each host's error, in order. ping must be safe for concurrent use.
func Probe(ctx context.Context, hosts Replicas, ping func(context.Context, string) error) []error {
	results := make([]error, len(hosts))
	for i, host := range hosts {
		results[i] = ping(ctx, host)
	}
	return results
}
