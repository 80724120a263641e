# shellcheck shell=sh

# Sets $chained to the hook named $1 that was here before ours, and fails if there is none.
# It keeps its name in a directory beside this one, where links stand in for its old neighbours.
find_chained() {
  case $0 in
    */*) here=${0%/*} ;;
    *) here=$PWD ;;
  esac
  aside=$here.before-adversarial-review
  chained=$aside/$1
  [ -e "$chained" ] || [ -L "$chained" ] || return 1
  for neighbour in "$here"/* "$here"/.[!.]*; do
    name=${neighbour##*/}
    case $name in
      *.sample | pre-push | pre-push.legacy | post-commit | post-commit.legacy) continue ;;
    esac
    if [ -e "$neighbour" ] && [ ! -e "$aside/$name" ]; then
      # Git for Windows would otherwise make a copy, which goes stale.
      MSYS=winsymlinks:lnk PATH=$PATH:/usr/bin:/bin ln -s "../${here##*/}/$name" "$aside/$name" 2>/dev/null
    fi
  done
  [ -f "$chained" ] && [ -x "$chained" ]
}
