# 2,000 extensions make 150,000 calls an hour. Reports ask for the minutes by destination, and for
# one user's calls, in a day, a week or a month.
name: call-records
clock: {step: 24ms}
parameters:
  id: sequence
  at: {time: sequence}
  extension: {key: zipf, exponent: 0.5, count: 2000}
  destination: {key: zipf, count: 40}
  minutes: {integer: [1, 30]}
  day: {day: at}
  week: {week: at}
  month: {month: at}
  unit: {choice: [day, week, month]}
  then: {time: past}
  span: {period: then, unit: unit}
mix: {call: 96, minutes-by-destination: 1, calls-by-user: 3}
load: call
expect:
  call counts: {written-by: call, agree: [counted-calls, raw-calls]}
  minute totals: {written-by: call, agree: [counted-minutes, raw-minutes]}
models:
  # One row a call, grouped when a report is read.
  raw:
    sql:
      setup: &calls |
        CREATE TABLE calls (id bigint PRIMARY KEY, at timestamptz, extension int, destination int, minutes int);
        CREATE INDEX calls_of_user ON calls (extension, at);
        CREATE INDEX calls_by_time ON calls (at)
      call: &insert INSERT INTO calls VALUES (:id, :at, :extension, :destination, :minutes)
      minutes-by-destination: |
        SELECT destination, sum(minutes) FROM calls
        WHERE at >= :span.from AND at < :span.to GROUP BY destination
      calls-by-user: |
        SELECT nullif(count(*), 0) FROM calls
        WHERE extension = :extension AND at >= :span.from AND at < :span.to
    mongodb:
      setup: &index |
        {createIndexes: "calls", indexes: [{name: "user", key: {extension: 1, at: 1}}, {name: "time", key: {at: 1}}]}
      call: &document |
        {insert: "calls", documents: [
          {_id: :id, at: :at, extension: :extension, destination: :destination, minutes: :minutes}]}
      minutes-by-destination: |
        {aggregate: "calls", pipeline: [
          {$match: {at: {$gte: :span.from, $lt: :span.to}}},
          {$group: {_id: "$destination", minutes: {$sum: "$minutes"}}}]}
      calls-by-user: |
        {aggregate: "calls", pipeline: [
          {$match: {extension: :extension, at: {$gte: :span.from, $lt: :span.to}}}, {$count: "calls"}]}
  # The same rows, and counters for each day, week and month that a call raises.
  counters:
    sql:
      setup:
        - *calls
        - |
          CREATE TABLE minutes (unit text, start timestamptz, destination int, total bigint,
            PRIMARY KEY (unit, start, destination));
          CREATE TABLE counts (unit text, start timestamptz, extension int, total bigint,
            PRIMARY KEY (unit, start, extension))
      call:
        transaction:
          - *insert
          - |
            INSERT INTO counts VALUES
              ('day', :day, :extension, 1), ('week', :week, :extension, 1), ('month', :month, :extension, 1)
            ON CONFLICT (unit, start, extension) DO UPDATE SET total = counts.total + 1;
            INSERT INTO minutes VALUES
              ('day', :day, :destination, :minutes), ('week', :week, :destination, :minutes),
              ('month', :month, :destination, :minutes)
            ON CONFLICT (unit, start, destination) DO UPDATE SET total = minutes.total + excluded.total
      minutes-by-destination: SELECT destination, total FROM minutes WHERE unit = :unit AND start = :span
      calls-by-user: SELECT total FROM counts WHERE unit = :unit AND start = :span AND extension = :extension
      counted-calls: SELECT total FROM counts WHERE unit = 'day' AND start = :day AND extension = :extension
      raw-calls: &count
        run: SELECT count(*) FROM calls WHERE extension = :extension AND at >= :day.from AND at < :day.to
        columns: calls
        where: calls > 0 # where there are none, there is no counter either
      counted-minutes: SELECT destination, total FROM minutes WHERE unit = 'month' AND start = :month
      raw-minutes: |
        SELECT destination, sum(minutes) FROM calls
        WHERE at >= :month.from AND at < :month.to GROUP BY destination
    mongodb:
      setup:
        - *index
        - '{createIndexes: "totals", indexes: [{name: "slice", key: {of: 1, unit: 1, start: 1, key: 1}, unique: true}]}'
      call:
        - *document
        - |
          {update: "totals", updates: [
            {q: {of: "calls", unit: "day", start: :day, key: :extension}, u: {$inc: {total: 1}}, upsert: true},
            {q: {of: "calls", unit: "week", start: :week, key: :extension}, u: {$inc: {total: 1}}, upsert: true},
            {q: {of: "calls", unit: "month", start: :month, key: :extension}, u: {$inc: {total: 1}}, upsert: true},
            {q: {of: "minutes", unit: "day", start: :day, key: :destination}, u: {$inc: {total: :minutes}}, upsert: true},
            {q: {of: "minutes", unit: "week", start: :week, key: :destination}, u: {$inc: {total: :minutes}}, upsert: true},
            {q: {of: "minutes", unit: "month", start: :month, key: :destination}, u: {$inc: {total: :minutes}}, upsert: true}]}
      minutes-by-destination:
        run: '{find: "totals", filter: {of: "minutes", unit: :unit, start: :span}}'
        select: [key, total]
      calls-by-user:
        run: '{find: "totals", filter: {of: "calls", unit: :unit, start: :span, key: :extension}}'
        select: total
      counted-calls:
        run: '{find: "totals", filter: {of: "calls", unit: "day", start: :day, key: :extension}}'
        select: total
      raw-calls:
        <<: *count
        run: '{count: "calls", query: {extension: :extension, at: {$gte: :day.from, $lt: :day.to}}}'
      counted-minutes:
        run: '{find: "totals", filter: {of: "minutes", unit: "month", start: :month}}'
        select: [key, total]
      raw-minutes: |
        {aggregate: "calls", pipeline: [
          {$match: {at: {$gte: :month.from, $lt: :month.to}}},
          {$group: {_id: "$destination", minutes: {$sum: "$minutes"}}}]}
    cql:
      setup: |
        CREATE TABLE calls (extension int, at timestamp, id bigint, destination int, minutes int,
          PRIMARY KEY (extension, at, id));
        CREATE TABLE minutes (unit text, start timestamp, destination int, total counter,
          PRIMARY KEY ((unit, start), destination));
        CREATE TABLE counts (extension int, unit text, start timestamp, total counter,
          PRIMARY KEY (extension, unit, start))
      call:
        - |
          INSERT INTO calls (extension, at, id, destination, minutes)
          VALUES (:extension, :at, :id, :destination, :minutes)
        - transaction: |
            UPDATE counts SET total = total + 1 WHERE extension = :extension AND unit = 'day' AND start = :day;
            UPDATE counts SET total = total + 1 WHERE extension = :extension AND unit = 'week' AND start = :week;
            UPDATE counts SET total = total + 1 WHERE extension = :extension AND unit = 'month' AND start = :month;
            UPDATE minutes SET total = total + :minutes WHERE unit = 'day' AND start = :day AND destination = :destination;
            UPDATE minutes SET total = total + :minutes WHERE unit = 'week' AND start = :week AND destination = :destination;
            UPDATE minutes SET total = total + :minutes WHERE unit = 'month' AND start = :month AND destination = :destination
      minutes-by-destination: SELECT destination, total FROM minutes WHERE unit = :unit AND start = :span
      calls-by-user: SELECT total FROM counts WHERE extension = :extension AND unit = :unit AND start = :span
      counted-calls: SELECT total FROM counts WHERE extension = :extension AND unit = 'day' AND start = :day
      raw-calls: *count
      counted-minutes: SELECT destination, total FROM minutes WHERE unit = 'month' AND start = :month
      raw-minutes:
        run: SELECT destination, minutes FROM calls WHERE at >= :month.from AND at < :month.to ALLOW FILTERING
        group-by: destination
    redis:
      call:
        transaction: |
          ZADD calls::extension :at :id
          ZADD calls :at :id|:destination|:minutes
          HINCRBY counts:'day'::day :extension 1
          HINCRBY counts:'week'::week :extension 1
          HINCRBY counts:'month'::month :extension 1
          HINCRBY totals:'day'::day :destination :minutes
          HINCRBY totals:'week'::week :destination :minutes
          HINCRBY totals:'month'::month :destination :minutes
      minutes-by-destination: {run: 'HGETALL totals::unit::span', columns: [destination, total]}
      calls-by-user: HGET counts::unit::span :extension
      counted-calls: HGET counts:'day'::day :extension
      raw-calls:
        <<: *count
        run: ZCOUNT calls::extension :day.from (:day.to
      counted-minutes:
        run: HGETALL totals:'month'::month
        columns: [destination, total]
      raw-minutes:
        run: ZRANGEBYSCORE calls :month.from (:month.to
        split: '|'
        columns: [id, destination, minutes]
        select: [destination, minutes]
        group-by: destination
