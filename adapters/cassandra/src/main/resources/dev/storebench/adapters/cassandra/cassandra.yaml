# One line for each key, so that a suite's "server" entry can take its place.
cluster_name: storebench
listen_address: 127.0.0.1
rpc_address: 127.0.0.1
storage_port: {storage_port}
native_transport_port: {native_transport_port}
seed_provider: [{class_name: org.apache.cassandra.locator.SimpleSeedProvider, parameters: [{seeds: "127.0.0.1:{storage_port}"}]}]
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
endpoint_snitch: SimpleSnitch
num_tokens: 16
auto_bootstrap: false
auto_snapshot: false
commitlog_sync: {commitlog_sync}
commitlog_sync_period: {commitlog_sync_period}

# The storage engine that Cassandra 5 offers to new clusters. Its defaults serve upgrades from 4.
storage_compatibility_mode: NONE
sstable: {selected_format: bti}
memtable: {configurations: {skiplist: {class_name: SkipListMemtable}, trie: {class_name: TrieMemtable}, default: {inherits: trie}}}
memtable_allocation_type: offheap_objects
default_compaction: {class_name: UnifiedCompactionStrategy, parameters: {scaling_parameters: T4}}
key_cache_size: 0MiB
trickle_fsync: true
