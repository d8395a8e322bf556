-- Adds to one of a player's lists. Returns 0 if it is full, and -1 if the player has gone.
local player, list = unpack(KEYS)
local name, now, keep_ms, limit = unpack(ARGV)
if redis.call('EXISTS', player) == 0 then
  return -1
end
if redis.call('ZCARD', list) >= tonumber(limit) and not redis.call('ZSCORE', list, name) then
  return 0
end
redis.call('ZADD', list, now, name)
if keep_ms ~= '' then
  redis.call('PEXPIRE', list, keep_ms)
end
return 1
