#!/bin/bash
# Run nightly by cron, which mails us when this exits non-zero.
set -eu

dir=/var/backups/shop
keep=7
file="$dir/shop-$(date +%F).sql.gz"

pg_dump shop | gzip > "$file.part"
mv "$file.part" "$file"

printf '%s\n' "$dir"/shop-*.sql.gz | sort | tail -n +$((keep + 1)) | xargs -r rm --
