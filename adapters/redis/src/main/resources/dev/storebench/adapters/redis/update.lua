-- Sets fields of a record that exists. HSET alone would make a hash that never expires.
-- KEYS: the hash. ARGV: names and values. Returns 1 if it wrote.
if redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
end
redis.call('HSET', KEYS[1], unpack(ARGV))
return 1
