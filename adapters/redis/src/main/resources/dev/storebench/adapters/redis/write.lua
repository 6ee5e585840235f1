-- Writes a whole record and its expiry as one step.
-- KEYS: the hash; where there are scans also the index and its deadlines.
-- ARGV: the record's key, its ttl in seconds (0 for none), then names and values.
local ttl = tonumber(ARGV[2])
local now = KEYS[2] and redis.call('TIME')
redis.call('HSET', KEYS[1], unpack(ARGV, 3))
if KEYS[2] then
  redis.call('ZADD', KEYS[2], '0', ARGV[1])
end
if ttl == 0 then
  redis.call('PERSIST', KEYS[1])
  if KEYS[2] then
    redis.call('ZREM', KEYS[3], ARGV[1])
  end
elseif KEYS[2] then
  -- One deadline for both, so that no key leaves the index before its record is gone.
  local deadline = string.format('%d', (now[1] + ttl) * 1000 + math.floor(now[2] / 1000))
  redis.call('PEXPIREAT', KEYS[1], deadline)
  redis.call('ZADD', KEYS[3], deadline, ARGV[1])
else
  redis.call('EXPIRE', KEYS[1], ARGV[2])
end
