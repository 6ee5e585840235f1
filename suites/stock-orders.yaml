# Is a sorted set faster than a table for orders by symbol and time, and at what memory?
name: stock-orders
workload: stock-orders
records: 50k
rate: 300
warmup: 10s
duration: 12s
stores: [redis, postgres, mongodb, cassandra]
