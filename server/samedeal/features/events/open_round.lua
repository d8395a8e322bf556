-- Makes an event's hash the scoreboard of the round that began at ARGV[1], if any, and notes who is there.
-- Then ARGV has the time, how long the keys are kept in ms, and the players.
local scoreboard, present = unpack(KEYS)
local started_at, now, keep_ms = unpack(ARGV, 1, 3)
if started_at ~= '' then
  if tonumber(started_at) > tonumber(redis.call('HGET', scoreboard, 'started_at') or 0) then
    redis.call('DEL', scoreboard)
    redis.call('HSET', scoreboard, 'started_at', started_at, 'status', 'playing')
  end
  redis.call('PEXPIRE', scoreboard, keep_ms)
end
for i = 4, #ARGV do
  redis.call('ZADD', present, now, ARGV[i])
end
redis.call('PEXPIRE', present, keep_ms)
