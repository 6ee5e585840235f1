#!/bin/sh
# Stands in for: micromamba create -y -p PREFIX --override-channels -c conda-forge PACKAGE[=VERSION]
# Files beside it steer it.
here=$(dirname "$0")
echo "$*" >>"$here/calls"
case $8 in
  *=*) version=${8#*=}.1 ;;
  *) version=9.0.1 ;;
esac
[ ! -f "$here/version" ] || version=$(cat "$here/version")

mkdir -p "$4/bin"
for program in served setup; do
  printf '#!/bin/sh\necho served v%s\n' "$version" >"$4/bin/$program"
  chmod +x "$4/bin/$program"
done

echo "Linking served"
echo $$ >"$here/pid.new" && mv "$here/pid.new" "$here/pid"
while [ -f "$here/hold" ]; do sleep 0.05; done

if [ -f "$here/fail" ]; then
  seq 100
  echo "no answer from https://me:hunter2@mirror.invalid/conda-forge" >&2
  exit 7
fi
