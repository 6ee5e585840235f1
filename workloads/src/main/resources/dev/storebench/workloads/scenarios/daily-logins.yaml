# A user is marked as present for a day, and a day's users are counted. There are half as many users
# as records, and the load covers a week.
name: daily-logins
parameters:
  user: {key: uniform, count: 50%}
  day: {key: uniform, count: 7}
mix: {login: 98, count: 2}
load: login
models:
  # One bit for each user and day.
  bitmap:
    redis:
      login: SETBIT logins::day :user 1
      count: BITCOUNT logins::day
  # One row for each user who came that day.
  rows:
    sql:
      setup: CREATE TABLE logins (day int, person int, PRIMARY KEY (day, person))
      login: INSERT INTO logins VALUES (:day, :user) ON CONFLICT DO NOTHING
      count: SELECT count(*) FROM logins WHERE day = :day
    cql:
      setup: CREATE TABLE logins (day int, person int, PRIMARY KEY (day, person))
      login: INSERT INTO logins (day, person) VALUES (:day, :user)
      count: SELECT count(*) FROM logins WHERE day = :day
    mongodb:
      setup: '{createIndexes: "logins", indexes: [{name: "day", key: {day: 1, person: 1}, unique: true}]}'
      login: '{update: "logins", updates: [{q: {day: :day, person: :user}, u: {$set: {day: :day}}, upsert: true}]}'
      count: '{count: "logins", query: {day: :day}}'
    redis:
      login: SADD logins::day :user
      count: SCARD logins::day
