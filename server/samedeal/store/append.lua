-- Appends an event to each of several logs, if that log still ends as the node expects.
-- ARGV[1] is the notice to publish. For each append:
--   KEYS: the log; with extras, also the header, the due set and the scoreboard
--   packed into ARGV[2]: the offset of the expected tail, three sizes, and then the tail, the event and the
--   extras (JSON, or nothing)
-- Returns a string with a 1 or a 0 for each.
local notice, packed, outcomes, k, at = ARGV[1], ARGV[2], {}, 1, 1

local function apply(extras, log, header, due, scoreboard)
  if extras.due_at then -- From here on a timer looks after the game, and it does not expire.
    redis.call('PERSIST', log)
    redis.call('PERSIST', header)
    redis.call('ZADD', due, extras.due_at, extras.task)
  end
  -- A scoreboard is a hash with a status and a version, such as a race.
  if extras.field and (redis.call('HGET', scoreboard, 'status') or 'finished') ~= 'finished' then
    redis.call('HSET', scoreboard, extras.field, extras.value)
    redis.call('HINCRBY', scoreboard, 'version', 1)
    redis.call('SPUBLISH', scoreboard, 'changed')
  end
end

while at <= #packed do
  local log = KEYS[k]
  local offset, tail_size, event_size, extras_size, start = struct.unpack('>I4BBH', packed, at)
  at = start + tail_size + event_size + extras_size
  local extras = packed:sub(at - extras_size, at - 1)
  if redis.call('GETRANGE', log, offset, '-1') == packed:sub(start, start + tail_size - 1) then
    redis.call('APPEND', log, packed:sub(start + tail_size, at - extras_size - 1))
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
