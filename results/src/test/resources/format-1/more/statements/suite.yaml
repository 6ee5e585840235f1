name: statements
workload:
  name: job-queue
  parameters:
    job: sequence
    payload:
      text: '200'
  mix:
    push: '50'
    take: '50'
  load: push
  answers:
    take: ordered
  expect:
    jobs:
      id: job
      written-by: push
      taken-by: take
  models:
    list:
      redis:
        push: LPUSH jobs :job|:payload
        take:
          run: BRPOP jobs 0.1
          split: '|'
          columns:
          - queue
          - job
          - payload
          select:
          - job
          - payload
    skip-locked:
      sql:
        setup: CREATE TABLE jobs (id bigint PRIMARY KEY, payload text)
        push: INSERT INTO jobs VALUES (:job, :payload)
      sqlite:
        take: DELETE FROM jobs WHERE id = (SELECT min(id) FROM jobs) RETURNING id, payload
      postgres:
        take: |
          DELETE FROM jobs WHERE id = (SELECT id FROM jobs ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED)
          RETURNING id, payload
    find-and-modify:
      mongodb:
        push: '{insert: "jobs", documents: [{_id: :job, payload: :payload}]}'
        take: '{findAndModify: "jobs", query: {}, sort: {_id: 1}, remove: true}'
records: 50
keep: false
rate: 40
arrivals: poisson
pacing: sleep
connections: 2
pipeline: 1
max-in-flight: 1024
warmup: 0s
duration: 2s
timeout: 1s
trials: 1
seed: 1
require:
  lost: 0
stores:
- name: sqlite
  type: sqlite
  durability: sync
  memory: 1gb
- name: redis
  type: redis
  durability: sync
  memory: 1gb
  host: process
faults: []
