-- Fixes a daily's seed, with its difficulty. The first to come stands.
local seed, difficulty = unpack(KEYS)
if redis.call('SET', seed, ARGV[1], 'NX') then
  redis.call('SET', difficulty, ARGV[2])
end
