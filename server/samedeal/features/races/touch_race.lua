-- Tells a race's followers to look again. ARGV[1], if given, is a flag to set first.
local race = KEYS[1]
if redis.call('EXISTS', race) == 0 then
  return
end
if ARGV[1] then
  redis.call('HSET', race, ARGV[1], 1)
end
redis.call('HINCRBY', race, 'version', 1)
redis.call('SPUBLISH', race, 'changed')
