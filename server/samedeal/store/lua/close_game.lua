-- The last step of settlement: starts the replay's retention, and takes the game off the due set.
local header, log, due, archive = unpack(KEYS)
local keep_ms, task, id, summary = unpack(ARGV)

local events = redis.call('GET', log)
if events then
  redis.call('SET', log, events, 'PX', keep_ms) -- a fresh copy sheds the room that APPEND set aside
  redis.call('PEXPIRE', header, keep_ms)
end
if summary ~= '' then
  redis.call('HSET', archive, id, summary)
end
redis.call('ZREM', due, task)
