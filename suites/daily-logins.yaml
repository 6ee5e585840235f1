# How many bytes a user, and how long to count a day: a bitmap, or a row for each login?
name: daily-logins
workload: daily-logins
records: 100k
rate: 500
warmup: 5s
duration: 12s
stores: [redis, postgres, mongodb]
