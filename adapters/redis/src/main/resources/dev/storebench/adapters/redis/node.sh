# One node of a Sentinel topology: a server and its Sentinel. It ends with the server.
#
#   sh node.sh REDIS-SERVER REDIS.CONF SENTINEL.CONF

"$1" "$2" &
server=$!
"$1" "$3" --sentinel &
sentinel=$!

# The signal ends the first wait, and the second gives both the time to shut down.
trap 'kill "$server" 2>/dev/null' TERM
wait "$server"
status=$?
trap '' TERM
kill "$sentinel" 2>/dev/null
wait
exit "$status"
