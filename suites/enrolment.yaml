# For many-to-many, what does a join table cost, and what does a pre-joined one?
name: enrolment
workload: enrolment
records: 30k
rate: 300
warmup: 5s
duration: 12s
stores: [postgres, mongodb]
