# shellcheck shell=sh

# Sets $common to the repository's git directory. Fails unless setup was run in that repository.
is_installed() {
  if [ -z "${GIT_DIR-}" ] && [ -f .git/HEAD ]; then
    common=.git
  else
    common=$(git rev-parse --git-common-dir 2>/dev/null) || return 1
  fi
  [ -f "$common/adversarial-review/installation.json" ]
}

# Sets $node and $cli. Editors run hooks with a bare PATH, and version managers remove old Nodes.
can_start() {
  node='{{node}}'
  cli='{{cli}}'
  [ -x "$node" ] || node=$(command -v node) || node=
  [ -n "$node" ] && [ -f "$cli" ] && return
  missing=$cli
  [ -n "$node" ] || missing=Node
  printf 'adversarial-review: not reviewed, because %s is gone. Run "adversarial-review setup install" again.\n' \
    "$missing" >&2
  return 1
}
