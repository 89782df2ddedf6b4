#!/bin/sh
# Runs a command of Caddy's with the Caddyfile beside this script, for the site's public URL.
set -eu

# Caddy would take a trailing slash for a path, and serve every other page empty.
GANBATE_PUBLIC_URL=$(echo "$GANBATE_PUBLIC_URL" | tr -d ' ' | tr A-Z a-z)
export GANBATE_PUBLIC_URL="${GANBATE_PUBLIC_URL%/}"

# It listens on the URL's port, which must be one that compose publishes.
port=${GANBATE_PUBLIC_URL##*:}
case $port in
    *[!0-9]* | 80 | "${PROXY_PORT:-443}") ;;
    *)
        echo "GANBATE_PUBLIC_URL names port $port, so put PROXY_PORT=$port in .env too." >&2
        exit 1
        ;;
esac

exec caddy "$@" --config "$(dirname "$0")/Caddyfile" --adapter caddyfile
