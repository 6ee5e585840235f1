# Runs Patroni, which makes or clones the folder "data" and runs PostgreSQL on it.
#
#   bash -p patroni.sh PYTHON PATRONI POSTGRES_FOLDER

set -e
source ./unprivileged.sh
unset "${!PATRONI@}"
export PATH=$3:$PATH

# The last server is dead, but until it is reaped Patroni would take it for a running one.
rm -f data/postmaster.pid

exec "$1" -I reaper.py "${as[@]}" "$2" patroni.yml
