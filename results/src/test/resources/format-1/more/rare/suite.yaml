name: rare
rate: 20
stores:
- type: sqlite
baseline: before
