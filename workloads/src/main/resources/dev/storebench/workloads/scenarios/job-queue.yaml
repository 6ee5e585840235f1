# Producers push jobs, and several workers each take the oldest. A take that finds none is a miss.
name: job-queue
parameters:
  job: sequence
  payload: {text: 200}
mix: {push: 50, take: 50}
load: push
answers: {take: ordered}
expect:
  jobs: {id: job, written-by: push, taken-by: take}
models:
  list:
    redis:
      push: LPUSH jobs :job|:payload
      take:
        run: BRPOP jobs 0.1
        split: '|'
        columns: [queue, job, payload]
        select: [job, payload]
  # SQLite has one writer, so there is no lock to skip.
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
