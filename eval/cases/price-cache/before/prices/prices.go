package prices

import "context"

// Source is the pricing service. It is safe for concurrent use.
type Source interface {
	Price(ctx context.Context, sku, currency string) (cents int64, err error)
}
