# YCSB's core workloads. Records have the default shape, which is YCSB's: 10 fields of 100 bytes.
- name: ycsb-a
  keys: ycsb-zipfian
  mix: {read: 50, update: 50}
- name: ycsb-b
  keys: ycsb-zipfian
  mix: {read: 95, update: 5}
- name: ycsb-c
  keys: ycsb-zipfian
  mix: {read: 100}
- name: ycsb-d
  keys: latest
  mix: {read: 95, insert: 5}
- name: ycsb-e
  keys: ycsb-zipfian
  mix: {scan: 95, insert: 5}
  scan-length: {distribution: uniform, min: 1, max: 100}
- name: ycsb-f
  keys: ycsb-zipfian
  mix: {read: 50, read-modify-write: 50}

# From the statistics of Twitter's cache traces (github.com/twitter/cache-trace, CC BY 4.0), by
# Juncheng Yang, Yao Yue and K. V. Rashmi. Set and add are upserts, gets a read, and cas an update.
- name: twitter-52
  keys: {distribution: zipf, exponent: 1.2117, size: 20}
  value: {fields: 1, size: 273}
  mix: {read: 93, upsert: 4, update: 2}
  ttl: {1d: 65, 14d: 27, 12h: 7}
- name: twitter-29
  keys: {distribution: zipf, exponent: 1.2323, size: 36}
  value: {fields: 1, size: 799}
  mix: {read: 86, upsert: 13}
  ttl: {1h: 67, 2h: 33}
- name: twitter-12
  keys: {distribution: zipf, exponent: 0.3048, size: 44}
  value: {fields: 1, size: 1030}
  mix: {read: 20, upsert: 80}
  ttl: {300s: 98, 299s: 2}
- name: twitter-14
  keys: {distribution: zipf, exponent: 1.2959, size: 96}
  value: {fields: 1, size: 414}
  mix: {read: 65, delete: 22, upsert: 13}
  ttl: 1d
- name: twitter-37
  records: 20k # 384 MB, which Redis can hold in the default memory
  keys: {distribution: zipf, exponent: 0.4251, size: 72}
  value: {fields: 1, size: 20134}
  mix: {read: 63, upsert: 37}
  ttl: {20s: 91, 300s: 6, 2h: 2, 600s: 1}

# The mixgraph benchmark of RocksDB's db_bench, after Cao, Dong, Vemuri and Du (FAST 2020).
- name: rocksdb-mixgraph
  # The hottest of its 30 key ranges.
  keys: {distribution: hotspot, hot-keys: 3.333%, hot-requests: 79%, order: ordered, size: 48}
  value:
    fields: 1
    size: {distribution: pareto, shape: 0.2615, scale: 25.45, max: 1024}
  mix: {read: 85, upsert: 14, scan: 1}
  scan-length: {distribution: pareto, shape: 2.517, scale: 14.236, max: 10000}

# Hosts report samples in turn, and now and then someone looks at a host's last 60.
- name: monitoring
  keys: sequential
  value: {fields: 1, size: 32}
  mix: {append: 99, range: 1}
  series: {count: 500, window: 60}

# Each keystroke asks for the ten words that follow what is typed so far.
- name: word-completion
  keys: {distribution: zipf, exponent: 1, form: words}
  value: {fields: 1, size: 8} # a word's score
  mix: {scan: 100}
  scan-prefix: {distribution: uniform, min: 1, max: 5}
  scan-length: 10
