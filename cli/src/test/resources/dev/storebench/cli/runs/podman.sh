# Serves Podman's API on FOLDER/podman.sock until standard input ends. Run it as the first process
# of new pid, network and mount namespaces, so that nothing on the machine changes or stays.
#
#   bash podman.sh FOLDER

set -e
folder=$1
PATH=$PATH:/usr/sbin:/sbin

ip link set lo up
# Podman's locks and network namespaces would otherwise be the machine's.
mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /dev/shm
# crun refuses a hybrid layout of cgroups.
! mountpoint -q /sys/fs/cgroup/unified || umount /sys/fs/cgroup/unified
# As on Docker Desktop, a container's own address cannot be reached. This table comes before the
# translation of mapped ports.
iptables -t raw -A OUTPUT -d 198.18.0.0/15 -j DROP

cat >"$folder/containers.conf" <<END
[containers]
cgroups = "disabled"
cgroupns = "host"
default_ulimits = []
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
runtime = "crun"
[network]
network_backend = "netavark"
network_config_dir = "$folder/networks"
END
cat >"$folder/storage.conf" <<END
[storage]
driver = "overlay"
graphroot = "$folder/storage"
runroot = "/run/storage"
END
export CONTAINERS_CONF=$folder/containers.conf CONTAINERS_STORAGE_CONF=$folder/storage.conf
# A build's own container would want a cgroup.
export BUILDAH_ISOLATION=chroot

podman system service --time 0 "unix://$folder/podman.sock" </dev/null &
read -r _ || true
