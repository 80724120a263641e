# shellcheck shell=sh

# Sets $_chained to the hook named $1 that was here before ours, and fails if there is none.
# It keeps its name in a directory beside this one, where links stand in for its old neighbours.
find_chained() {
  case $0 in
    */*) _here=${0%/*} ;;
    *) _here=$PWD ;;
  esac
  _aside=$_here.before-adversarial-review
  _chained=$_aside/$1
  [ -e "$_chained" ] || [ -L "$_chained" ] || return 1
  for _neighbour in "$_here"/* "$_here"/.[!.]*; do
    _name=${_neighbour##*/}
    case $_name in
      *.sample | pre-push | pre-push.legacy | post-commit | post-commit.legacy) continue ;;
    esac
    if [ -e "$_neighbour" ] && [ ! -e "$_aside/$_name" ]; then
      # Git for Windows would otherwise make a copy, which goes stale.
      MSYS=winsymlinks:lnk PATH=$PATH:/usr/bin:/bin ln -s "../${_here##*/}/$_name" "$_aside/$_name" 2>/dev/null
    fi
  done
  [ -f "$_chained" ] && [ -x "$_chained" ]
}
