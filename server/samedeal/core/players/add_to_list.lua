-- Adds to one of a player's lists. Returns 0 if it is full.
local list, name, now, keep_ms, limit = KEYS[1], unpack(ARGV)
if redis.call('ZCARD', list) >= tonumber(limit) and not redis.call('ZSCORE', list, name) then
  return 0
end
redis.call('ZADD', list, now, name)
redis.call('PEXPIRE', list, keep_ms)
return 1
