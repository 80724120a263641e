#!/bin/bash
# Run nightly by cron, which mails us when this exits non-zero.
set -eu

dir=/var/backups/shop
pg_dump shop > "$dir/shop-$(date +%F).sql"
