-- Writes an event and sets its timers, if it is still at the revision that was read. Revision 0 makes a new one.
-- ARGV[2] is JSON: `timers`, and unless only those change, `record`, `status` and `keep_ms`.
-- With `scores` a round is closed, and with `final` the edition's last record is kept beside them.
local event, due, results, entries, present = unpack(KEYS)
local revision, change = ARGV[1], cjson.decode(ARGV[2])

if (redis.call('HGET', event, 'revision') or '0') ~= revision then
  return 0
end
for task, at in pairs(change.timers) do
  if at == '' then
    redis.call('ZREM', due, task)
  else
    redis.call('ZADD', due, at, task)
  end
end
if not change.record then
  return 1
end

if change.scores then
  for player, score in pairs(change.scores) do
    if redis.call('HEXISTS', entries, player) == 1 then -- not if they were deleted meanwhile
      redis.call('HSET', results, 'scores:' .. player, (redis.call('HGET', results, 'scores:' .. player) or '') .. score)
    end
  end
  redis.call('HINCRBY', results, 'rounds', 1)
  redis.call('HINCRBY', results, 'version', 1)
end
if change.status == 'finished' then -- no round is open
  for _, field in ipairs(redis.call('HKEYS', event)) do
    if field:sub(1, 9) == 'progress:' then
      redis.call('HDEL', event, field)
    end
  end
end
if change.final then
  redis.call('HSET', results, 'record', change.final)
  redis.call('HINCRBY', results, 'version', 1)
  redis.call('DEL', present)
end
redis.call('HSET', event, 'record', change.record, 'status', change.status, 'revision', revision + 1)
redis.call('HINCRBY', event, 'version', 1)
for _, key in ipairs({ event, results, entries }) do
  redis.call('PEXPIRE', key, change.keep_ms)
end
redis.call('SPUBLISH', event, 'changed')
return 1
