#!/bin/sh
# Written by "adversarial-review setup agents". A coding agent runs this for every shell command,
# so Node starts only if the command could be a push or open a pull request.
node={{node}}
cli={{cli}}

wanted='gh[^a-z].*pr[^a-z].*(create|new)'
# In Claude Code, git's own hook reviews pushes.
[ "$1" = claude ] || wanted="$wanted|git[^a-z](.*[^a-z])?push"

input=$(cat)
printf '%s\n' "$input" | LC_ALL=C grep -Eq "\"command\" *:.*($wanted)" || exit 0

[ -x "$node" ] || node=$(command -v node)
if [ -n "$node" ] && [ -f "$cli" ]; then
  printf '%s\n' "$input" | "$node" "$cli" hook "$1"
else
  echo '{"systemMessage":"adversarial-review was not found, so nothing was reviewed. Install it again, then run: adversarial-review setup agents"}'
fi
exit 0
