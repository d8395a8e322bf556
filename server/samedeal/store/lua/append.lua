-- Appends an event to each of several logs, if that log still ends as the node expects.
-- ARGV[1] is the notice to publish. Then, for each append:
--   KEYS: the log; with extras, also the header, the due set and the race
--   ARGV: the offset of the expected tail, the tail, the event, the extras as JSON or ''
-- Returns a string with a 1 or a 0 for each.
local notice, outcomes, k = ARGV[1], {}, 1

local function apply(extras, log, header, due, race)
  if extras.keep_ms then
    redis.call('PEXPIRE', log, extras.keep_ms)
    redis.call('PEXPIRE', header, extras.keep_ms)
  end
  if extras.ended_at then
    redis.call('ZADD', due, extras.ended_at, extras.task)
  end
  if extras.progress and redis.call('HGET', race, 'status') ~= 'finished' and redis.call('EXISTS', race) == 1 then
    redis.call('HSET', race, extras.racer, extras.progress)
    redis.call('HINCRBY', race, 'version', 1)
    redis.call('SPUBLISH', race, 'changed')
  end
end

for a = 2, #ARGV, 4 do
  local log, extras = KEYS[k], ARGV[a + 3]
  if redis.call('GETRANGE', log, ARGV[a], '-1') == ARGV[a + 1] then
    redis.call('APPEND', log, ARGV[a + 2])
    redis.call('SPUBLISH', log, notice)
    if extras ~= '' then
      apply(cjson.decode(extras), log, KEYS[k + 1], KEYS[k + 2], KEYS[k + 3])
    end
    outcomes[#outcomes + 1] = '1'
  else
    outcomes[#outcomes + 1] = '0'
  end
  k = k + (extras == '' and 1 or 4)
end
return table.concat(outcomes)
