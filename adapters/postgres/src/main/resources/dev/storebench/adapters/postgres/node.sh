# Runs one PostgreSQL server on the folder "data", which the first launch makes.
#
#   bash -p node.sh INITDB POSTGRES
#
# Runs on bash 3.2, which macOS ships.

set -e
initdb=$1
postgres=$2
source ./unprivileged.sh

if [[ ! -d data ]]; then
  rm -rf unfinished
  "${as[@]}" "$initdb" --pgdata=unfinished --username=postgres --auth=reject \
    --locale=C --encoding=UTF8 >/dev/null
  "${as[@]}" "$postgres" --single -D unfinished postgres <account.sql >/dev/null
  cat postgresql.conf >>unfinished/postgresql.conf
  cat pg_hba.conf >unfinished/pg_hba.conf
  mv unfinished data
fi

# The last server is dead, but until it is reaped its process id would keep this lock alive.
rm -f data/postmaster.pid

# On SIGTERM PostgreSQL waits for its clients to leave. SIGINT is its fast, clean shutdown.
"${as[@]}" "$postgres" -D data &
server=$!
trap 'kill -s INT "$server"; wait "$server"; exit' TERM
set +e
wait "$server"
status=$?

# A server that crashed leaves its lock file, whose seventh line names its shared memory.
if [[ -f data/postmaster.pid ]] && read -r _ segment < <(sed -n 7p data/postmaster.pid); then
  ipcrm -m "$segment"
fi
exit "$status"
