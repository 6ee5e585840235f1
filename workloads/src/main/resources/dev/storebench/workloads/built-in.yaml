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
