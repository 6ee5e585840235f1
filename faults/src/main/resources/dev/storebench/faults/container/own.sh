# Gives a node's new volume to the user that runs it, and lets that user reach it. Runs as root.
#
#   sh -c SCRIPT own.sh USER FOLDER

set -e
chown "$1" "$2"
folder=$2
while [ "$folder" != / ]; do
  folder=$(dirname "$folder")
  chmod o+x "$folder"
done
