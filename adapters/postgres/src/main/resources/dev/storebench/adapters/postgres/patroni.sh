# Runs Patroni, which makes or clones the folder "data" and runs PostgreSQL on it.
#
#   bash -p patroni.sh PYTHON PATRONI POSTGRES

set -e
source ./unprivileged.sh
unset "${!PATRONI@}"

# Where PostgreSQL really lies, since the PATH may hold links to only some of its programs.
tools=$(dirname "$(readlink -f "$3")")
for tool in pg_ctl pg_controldata pg_basebackup pg_rewind pg_isready psql; do
  if [[ ! -x $tools/$tool ]]; then
    echo "Patroni needs $tool in $tools; install PostgreSQL's client tools"
    exit 1
  fi
done
export PATH=$tools:$PATH

# The last server is dead, but until it is reaped Patroni would take it for a running one.
rm -f data/postmaster.pid

exec "$1" -I reaper.py "${as[@]}" "$2" patroni.yml
