# What do joins cost in an order history, and what do copies and totals?
name: order-history
workload: order-history
records: 20k
rate: 200
warmup: 5s
duration: 15s
stores: [postgres, mongodb]
