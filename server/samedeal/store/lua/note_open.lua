-- Adds to a player's list of open games or races, unless it is full.
local list, name, now, keep_ms, limit = KEYS[1], unpack(ARGV)
if redis.call('ZCARD', list) >= tonumber(limit) then
  return 0
end
redis.call('ZADD', list, now, name)
redis.call('PEXPIRE', list, keep_ms)
return 1
