# Looks after one command for storebench, from outside storebench's process group.
#
#   bash -p keeper.sh detach MODE SCRATCH COMMAND...
#
# Standard input is a pipe from storebench, so its end means that storebench is gone, however it
# went. Standard output gets one line, a pid, once the keeper is in place. Standard error is the
# command's log. The exit status is the command's. Runs on bash 3.2, which macOS ships.
#
#   contained  Runs the command in a process group of its own, and sends that group each signal
#              named on standard input. The group ends with the command.
#   loose      The same, but what the command leaves running when it exits is left alone.
#   deferred   Runs the command when standard input ends, unless a line comes first.

mode=$1
shift
exec 3>&2 2>/dev/null # The shell's own notices about its jobs do not belong in the log.

# Job control is on only for the fork, which it gives a new group. Left on, it would make `wait`
# return for a frozen command.
if [ "$mode" = detach ]; then
  set -m
  "$BASH" -p "$0" "$@" <&0 2>&3 3>&- &
  set +m
  # The JVM closes the pipes when its own child exits, so this shell has to outlast a Ctrl-C.
  trap '' HUP INT QUIT TERM
  wait $!
  exit
fi

scratch=$1
shift

if [ "$mode" = deferred ]; then
  trap '' HUP INT QUIT TERM PIPE
  echo $$
  read -r _ && exit
  trap - HUP INT QUIT TERM PIPE
  exec "$@" </dev/null >&3 2>&3 3>&-
fi

set -m
(exec "$@" </dev/null >&3 2>&3 3>&-) &
set +m
command=$!
trap '' HUP INT QUIT TERM PIPE

{
  while read -r signal; do
    kill -s "$signal" -- "-$command"
  done
  trap '' USR1
  kill -s KILL -- "-$command"
  exit 0
} <&0 &
relay=$!
echo "$command"

# The pid is reserved until the command is reaped here. Signalling ends in the same instant, so no
# later signal can reach a process that was given the number since.
wait "$command"
status=$?
kill -s USR1 "$relay"
if [ "$mode" = contained ]; then
  kill -s KILL -- "-$command"
fi

# The relay succeeds only when storebench is gone. Each keeper then removes the scratch folder after
# its own command has died, so the last one leaves nothing.
if wait "$relay"; then
  rm -rf -- "$scratch"
fi
exit "$status"
