-- Takes the keys of expired records out of the index.
-- KEYS: the index and its deadlines. ARGV: the most to take. Returns how many it took.
local now = redis.call('TIME')
local before = string.format('(%d', now[1] * 1000 + math.floor(now[2] / 1000))
local due = redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', before, 'LIMIT', '0', ARGV[1])
if #due > 0 then
  redis.call('ZREM', KEYS[1], unpack(due))
  redis.call('ZREMRANGEBYRANK', KEYS[2], 0, #due - 1)
end
return #due
