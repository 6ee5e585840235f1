# Loads a stand-in for an official image into Podman: this machine's programs with their libraries,
# linked from the places where that image has them. Like it, it has an entry point and a volume.
#
#   bash image.sh URL FOLDER NAME ARCHITECTURE FILE...

set -e
url=$1
work=$2
name=$3
architecture=$4
shift 4
stage=$work/root
PATH=/usr/bin:/bin:/usr/sbin:/sbin
trees=()
programs=()

link() {
  mkdir -p "$stage$(dirname "$2")"
  ln -s "$1" "$stage$2"
}

# offer PROGRAM PLACE
offer() {
  programs+=("$(readlink -f "$1")")
  [[ ${programs[-1]} == "$2" ]] || link "${programs[-1]}" "$2"
}

mkdir -p "$stage/etc" "$stage/tmp"
chmod 1777 "$stage/tmp"
printf '%s\n' root:x:0:0::/root:/bin/sh nobody:x:65534:65534::/nonexistent:/bin/false >"$stage/etc/passwd"
printf '%s\n' root:x:0: nogroup:x:65534: >"$stage/etc/group"
for tool in sh bash cat chmod chown date dd dirname env ln ls mkdir mv readlink rm sed setsid sleep; do
  offer "$(type -P $tool)" /bin/$tool
done

case ${name%:*} in
  redis) offer "$1" /usr/local/bin/redis-server ;;
  mongo) offer "$1" /usr/local/bin/mongod ;;
  postgres)
    bin=$(dirname "$(readlink -f "$1")")
    for tool in postgres initdb pg_{ctl,controldata,basebackup,rewind,isready} psql; do
      offer "$bin/$tool" /usr/lib/postgresql/18/bin/$tool
    done
    trees+=("$("$bin/pg_config" --pkglibdir)" "$("$bin/pg_config" --sharedir)" /usr/share/zoneinfo)
    # What the Dockerfile for Patroni would add.
    offer "$2" /usr/local/bin/etcd
    offer /usr/bin/python3 /usr/bin/python3
    offer /usr/bin/patroni /usr/bin/patroni
    trees+=(/usr/lib/*/ossl-modules /usr/lib/python3/dist-packages "/usr/lib/$(basename "$(readlink -f /usr/bin/python3)")")
    ;;
  cassandra)
    home=$(dirname "$(dirname "$(readlink -f "$1")")")
    link "$home" /opt/java/openjdk
    programs+=("$home/bin/java")
    trees+=("$home/conf" "$home/lib")
    mkdir -p "$stage/opt/cassandra/lib"
    cp "${@:2}" "$stage/opt/cassandra/lib"
    mv "$stage"/opt/cassandra/lib/*cassandra-all-*.jar "$stage/opt/cassandra/lib/apache-cassandra-5.0.jar"
    ;;
  alpine)
    # nft is there, but only a build puts it on the PATH.
    programs+=("$(readlink -f "$(type -P nft)")")
    printf '#!/bin/sh\nln -s %s /bin/nft\n' "${programs[-1]}" >"$stage/bin/apk"
    chmod +x "$stage/bin/apk"
    ;;
esac

libraries() {
  {
    printf '%s\0' "${programs[@]}"
    ((${#trees[@]} == 0)) || find -L "${trees[@]}" -type f -name '*.so' ! -name 'llvmjit*' -print0
  } | { xargs -0 ldd 2>/dev/null || true; } | sed -n 's#^\t[^/]*\(/[^ ]*\) (0x.*#\1#p'
}

{
  printf '%s\n' "${programs[@]}"
  libraries | xargs realpath --no-symlinks
  ((${#trees[@]} == 0)) || find -L "${trees[@]}" -type f ! -name '*.bc' ! -name '*.a'
} | sort -u | tar --create --dereference --hard-dereference --absolute-names --transform 's#^/##' \
  --mode a+rX --files-from - --file "$work/layer.tar"
tar --append --file "$work/layer.tar" --directory "$stage" --mode a+rX .

# "podman import" would spend half a minute on compressing it.
read -r digest _ < <(sha256sum "$work/layer.tar")
cat >"$work/config.json" <<END
{"architecture": "$architecture", "os": "linux", "created": "2026-01-01T00:00:00Z",
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$digest"]}, "history": [{}],
 "config": {"Entrypoint": ["docker-entrypoint.sh"], "Cmd": ["server"], "Volumes": {"/data": {}},
  "Env": ["PATH=/opt/java/openjdk/bin:/usr/local/bin:/usr/bin:/bin:/usr/lib/postgresql/18/bin",
          "PGDATA=/var/lib/postgresql/18/docker", "LANG=en_US.utf8"]}}
END
echo "[{\"Config\": \"config.json\", \"Layers\": [\"layer.tar\"], \"RepoTags\": [\"docker.io/library/$name\"]}]" \
  >"$work/manifest.json"
tar --create --file "$work/image.tar" --directory "$work" manifest.json config.json layer.tar
podman --url "$url" load --quiet --input "$work/image.tar"
rm -rf "$work"
