# One line for each key, so that a suite's "server" entry can take its place.
cluster_name: storebench
listen_address: {address}
rpc_address: {address}
storage_port: {storage_port}
native_transport_port: {native_transport_port}
seed_provider: [{class_name: org.apache.cassandra.locator.SimpleSeedProvider, parameters: [{seeds: "{seeds}"}]}]
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
num_tokens: 1
initial_token: {token}
auto_bootstrap: {streams}
phi_convict_threshold: {phi}
auto_snapshot: false
commitlog_sync: {commitlog_sync}
commitlog_sync_period: {commitlog_sync_period}

# Unlike SimpleSnitch, it lets a coordinator prefer its own replica, as in production.
endpoint_snitch: GossipingPropertyFileSnitch

# Hints cannot be seen until they are in a file. The default would hide them for 10 s.
hints_flush_period: 1000ms

# The storage engine that Cassandra 5 offers to new clusters. Its defaults serve upgrades from 4.
storage_compatibility_mode: NONE
sstable: {selected_format: bti}
memtable: {configurations: {skiplist: {class_name: SkipListMemtable}, trie: {class_name: TrieMemtable}, default: {inherits: trie}}}
memtable_allocation_type: offheap_objects
default_compaction: {class_name: UnifiedCompactionStrategy, parameters: {scaling_parameters: T4}}
key_cache_size: 0MiB
trickle_fsync: true
