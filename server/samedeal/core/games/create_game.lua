-- Stores a new game, unless it is there already or has just been settled.
local header, log, due, scoreboard, settled = unpack(KEYS)
local record, log_start, keep_ms, deadline, task, field, value = unpack(ARGV)

if redis.call('EXISTS', settled) == 1 or not redis.call('SET', header, record, 'NX') then
  return 0
end
redis.call('SET', log, log_start)
if deadline == '' then
  redis.call('PEXPIRE', header, keep_ms)
  redis.call('PEXPIRE', log, keep_ms)
else
  redis.call('ZADD', due, deadline, task)
end
if field ~= '' and redis.call('EXISTS', scoreboard) == 1 then
  redis.call('HSET', scoreboard, field, value)
end
return 1
