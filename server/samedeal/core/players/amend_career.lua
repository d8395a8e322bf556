-- Counts one thing into a career, once. Returns 0 if the career is no longer the one that was read.
local player, career, counted = unpack(KEYS)
local mark, now, keep_ms, before, after = unpack(ARGV)

if redis.call('EXISTS', player) == 0 or redis.call('ZSCORE', counted, mark) then
  return 1
end
if after ~= before then
  if (redis.call('GET', career) or '') ~= before then
    return 0
  end
  redis.call('SET', career, after)
  redis.call('PERSIST', player)
end
-- A mark lasts as long as the game or race that could be counted again.
redis.call('ZADD', counted, now, mark)
redis.call('ZREMRANGEBYSCORE', counted, '-inf', string.format('(%d', now - keep_ms))
redis.call('PEXPIRE', counted, keep_ms)
return 1
