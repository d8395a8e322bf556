-- The last step of settlement: takes the game off the due set, and starts the replay's retention.
-- It does nothing the second time, and nothing for a game that has been erased.
local header, log, due, archive = unpack(KEYS)
local keep_ms, task, id, summary = unpack(ARGV)
local events = redis.call('GET', log)
if redis.call('ZREM', due, task) == 0 or not events then
  return
end
redis.call('SET', log, events, 'PX', keep_ms) -- a fresh copy sheds the room that APPEND set aside
redis.call('PEXPIRE', header, keep_ms)
if summary ~= '' then
  redis.call('HSET', archive, id, summary)
end
