-- In a Redis Cluster, enters a record that write.lua has just written, perhaps on another shard.
-- KEYS: the index and its deadlines. ARGV: the record's key, and its ttl in seconds (0 for none).
local ttl = tonumber(ARGV[2])
local now = redis.call('TIME')
redis.call('ZADD', KEYS[1], '0', ARGV[1])
if ttl == 0 then
  redis.call('ZREM', KEYS[2], ARGV[1])
else
  local deadline = string.format('%d', (now[1] + ttl) * 1000 + math.floor(now[2] / 1000))
  redis.call('ZADD', KEYS[2], deadline, ARGV[1])
end
