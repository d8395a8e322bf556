-- Tells the followers of a race or a round to look again.
local race = KEYS[1]
if redis.call('EXISTS', race) == 0 then
  return
end
redis.call('HINCRBY', race, 'version', 1)
redis.call('SPUBLISH', race, 'changed')
