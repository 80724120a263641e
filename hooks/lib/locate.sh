# shellcheck shell=sh

# Variables start with "_", so that none overwrites one that the user exported for gh or for another hook.

# Sets $_common to the repository's git directory. Fails unless setup was run in that repository.
is_installed() {
  if [ -z "${GIT_DIR-}" ] && [ -f .git/HEAD ]; then
    _common=.git
  else
    _common=$(git rev-parse --git-common-dir 2>/dev/null) || return 1
  fi
  [ -f "$_common/adversarial-review/installation.json" ]
}

# Sets $_node and $_cli. Editors run hooks with a bare PATH, and version managers remove old Nodes.
can_start() {
  _node='{{node}}'
  _cli='{{cli}}'
  [ -x "$_node" ] || _node=$(command -v node) || _node=
  [ -n "$_node" ] && [ -f "$_cli" ] && return
  _missing=$_cli
  [ -n "$_node" ] || _missing=Node
  PATH=$PATH:/usr/bin:/bin printf \
    'adversarial-review: not reviewed, because %s is gone. Run "adversarial-review setup install" again.\n' \
    "$_missing" >&2
  return 1
}
