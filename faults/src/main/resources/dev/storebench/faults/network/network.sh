# Makes and changes a trial's private network. Each mode but "try" runs in the namespace that it
# changes. A namespace lasts as long as a process is in it, so its maker stays, asleep.
#
#   hub                    The bridge that joins all, and that holds every rule.
#   join HUB PORT ADDRESS  One more machine on it. HUB is the pid of the hub.
#   nft ARGUMENTS...       Runs nft, which an ordinary user's PATH may lack.
#   try                    Does all that in a namespace that ends at once, and says what is amiss.

set -e
PATH=$PATH:/usr/sbin:/sbin

need() {
  command -v "$1" >/dev/null || { echo "there is no $1. Install the package $2" && exit 1; }
}

case $1 in
  hub)
    ip link add name hub type bridge
    ip link set hub up
    ;;
  join)
    ip link set lo up
    ip link add name eth0 type veth peer name "$3" netns "$2"
    ip address add "$4/24" dev eth0
    ip link set eth0 up
    nsenter --target "$2" --net ip link set "$3" master hub up
    ;;
  nft) exec "$@" ;;
  try)
    [ "$(uname)" = Linux ] || { echo "they need Linux, and this is $(uname)" && exit 1; }
    need unshare util-linux
    need nsenter util-linux
    need ip iproute2
    need nft nftables
    said=$(unshare --user --map-root-user --net ip link set lo up 2>&1) || {
      echo "this user may not make network namespaces ($said). Run as root, or allow user" \
        "namespaces: on Ubuntu, sysctl kernel.apparmor_restrict_unprivileged_userns=0; in a" \
        "container, turn its seccomp profile off"
      exit 1
    }
    said=$(unshare --user --map-root-user --net sh -ec '
      ip link add name hub type bridge
      ip link add name eth0 type veth peer name port0
      nft "add table bridge t; add chain bridge t c { type filter hook forward priority 0; };
        add rule bridge t c numgen random mod 2 < 1 counter drop"' 2>&1) || {
      echo "the kernel lacks a bridge, veth or nftables for bridges ($said)"
      exit 1
    }
    exit 0
    ;;
esac
echo ready
exec sleep 2147483647
