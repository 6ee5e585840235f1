# Given a file, etcd ignores the caller's ETCD_ variables.
name: etcd
data-dir: data
listen-client-urls: http://{address}
advertise-client-urls: http://{address}

# It has no peers. This is a socket in its folder.
listen-peer-urls: unix://peer:0
initial-advertise-peer-urls: unix://peer:0
initial-cluster: etcd=unix://peer:0

# Patroni speaks JSON.
enable-grpc-gateway: true

# Logging in must not lengthen a failover. The password is long and random.
bcrypt-cost: 4
auth-token-ttl: 86400

logger: zap
log-level: warn
