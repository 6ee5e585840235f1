# Buy orders arrive a hundred a second, stamped to the second, and are read by symbol and time.
name: stock-orders
clock: {step: 10ms}
parameters:
  id: sequence
  listing: {key: zipf, count: 200}
  symbol: {text: 6, of: listing}
  at: {time: sequence, resolution: 1s}
  window: {time-range: 30s}
  volume: {integer: [1, 10000]}
  least: {integer: [9000, 9900]}
mix: {buy: 80, history: 10, large: 10}
load: buy
expect:
  orders: {id: id, written-by: buy, returned-by: same-second}
models:
  table:
    sql:
      setup: |
        CREATE TABLE orders (symbol text, at timestamptz, id bigint, volume int, PRIMARY KEY (symbol, at, id))
      buy: INSERT INTO orders VALUES (:symbol, :at, :id, :volume)
      history: |
        SELECT id, at, volume FROM orders
        WHERE symbol = :symbol AND at >= :window.from AND at < :window.to
      large: |
        SELECT id, at, volume FROM orders
        WHERE symbol = :symbol AND at >= :window.from AND at < :window.to AND volume >= :least
      same-second: SELECT id FROM orders WHERE symbol = :symbol AND at = :at
    mongodb:
      setup: '{createIndexes: "orders", indexes: [{name: "history", key: {symbol: 1, at: 1}}]}'
      buy: '{insert: "orders", documents: [{_id: :id, at: :at, volume: :volume, symbol: :symbol}]}'
      history: |
        {find: "orders", projection: {symbol: 0},
         filter: {symbol: :symbol, at: {$gte: :window.from, $lt: :window.to}}}
      large: |
        {find: "orders", projection: {symbol: 0},
         filter: {symbol: :symbol, at: {$gte: :window.from, $lt: :window.to}, volume: {$gte: :least}}}
      same-second: '{find: "orders", filter: {symbol: :symbol, at: :at}, projection: {_id: 1}}'
  # The member holds the whole order, since several share a score. The client filters.
  sorted-set:
    redis:
      buy: ZADD orders::symbol :at :id|:at|:volume
      history: &history
        run: ZRANGEBYSCORE orders::symbol :window.from (:window.to
        split: '|'
        columns: [id, at, volume]
      large:
        <<: *history
        where: volume >= :least
      same-second:
        <<: *history
        run: ZRANGEBYSCORE orders::symbol :at :at
  clustering:
    cql:
      setup: |
        CREATE TABLE orders (symbol text, at timestamp, id bigint, volume int, PRIMARY KEY (symbol, at, id))
      buy: INSERT INTO orders (symbol, at, id, volume) VALUES (:symbol, :at, :id, :volume)
      history: |
        SELECT id, at, volume FROM orders
        WHERE symbol = :symbol AND at >= :window.from AND at < :window.to
      large: |
        SELECT id, at, volume FROM orders
        WHERE symbol = :symbol AND at >= :window.from AND at < :window.to AND volume >= :least
        ALLOW FILTERING
      same-second: SELECT id FROM orders WHERE symbol = :symbol AND at = :at
