# What a container's first process, a POSIX shell, reads first on its standard input. storebench
# sends further commands there, so the container ends when storebench does, however that goes.
#
# Standard output is for storebench. Standard error is the node's log. "kill -1" reaches every
# process of the container but this shell and the caller.

exec 3>&2

# Docker 29 gives 1,024 open files, and MongoDB does not ask for more.
ulimit -n "$(ulimit -H -n)" 2>/dev/null

# Runs a command, and marks the end of what it prints.
answer() {
  "$@" </dev/null 2>&1
  printf '\n@done %s\n' "$?"
}

# launch NUMBER FOLDER VARIABLE=VALUE... COMMAND...
# A second shell waits for the command, ends what that leaves behind, and reports its status.
launch() {
  number=$1
  cd "$2" || return
  shift 2
  bury
  setsid sh -c '
    trap : TERM
    "$@" >&2
    status=$?
    kill -KILL -1 2>/dev/null
    printf "\n@exited %s %s\n" "$0" "$status"' "$number" env "$@" </dev/null 2>&3 3>&- &
  group=$!
}

# Kills all, and waits until all are reaped: only then are their ports and locks free.
bury() {
  kill -KILL -1 2>/dev/null
  while set -- /proc/[0-9]* && [ $# -gt 1 ]; do
    sleep 0.01
    kill -KILL -1 2>/dev/null
  done
}

# slay NUMBER
slay() {
  bury 2>/dev/null
  printf '\n@exited %s 137\n' "$1"
}

terminate() {
  kill -TERM "-$group" 2>/dev/null
}

# signal NAME
signal() {
  kill "-$1" -1 2>/dev/null
}

frozen() {
  for file in /proc/[0-9]*/stat; do
    [ "$file" = /proc/1/stat ] && continue
    read -r line <"$file" || continue
    case ${line##*) } in
      [TtZX]*) ;;
      *) return 1 ;;
    esac
  done
}

# put FILE MODE BYTES, with each byte as an octal escape
put() {
  printf "$3" >"$1" && chmod "$2" "$1"
}

# list FOLDER
list() {
  [ ! -d "$1" ] || ls -A "$1"
}

# program NAME
program() {
  command -v "$1" || :
}

# jars MAIN FOLDER, where the main jar's name starts with MAIN
jars() {
  for main in "$2/$1"*.jar "$2/lib/$1"*.jar; do
    if [ -f "$main" ]; then
      for jar in "$2"/*.jar "$2"/lib/*.jar; do
        [ ! -f "$jar" ] || echo "$jar"
      done
      return
    fi
  done
}

# syncs FOLDER COUNT
# Prints the folder's file system, and then dd's account of each page that it appends and syncs.
syncs() {
  while read -r _ point type _; do
    [ "$point" != "$1" ] || echo "on $type"
  done </proc/self/mounts
  page=0
  while [ "$page" -lt "$2" ]; do
    LC_ALL=C dd if=/dev/zero of="$1/sync-cost" bs=4096 count=1 seek="$page" conv=notrunc,fsync
    page=$((page + 1))
  done
  rm -f "$1/sync-cost"
}
