-- Adds to a player's list of open games, races or clubs, unless it is full.
local list, name, now, keep_ms, limit = KEYS[1], unpack(ARGV)
if redis.call('ZCARD', list) >= tonumber(limit) and not redis.call('ZSCORE', list, name) then
  return 0
end
redis.call('ZADD', list, now, name)
if keep_ms ~= '' then
  redis.call('PEXPIRE', list, keep_ms)
end
return 1
