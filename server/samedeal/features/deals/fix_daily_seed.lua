-- Fixes a daily's seed, with its difficulty if it has one. The first to come stands.
local seed, difficulty = unpack(KEYS)
if redis.call('SET', seed, ARGV[1], 'NX') and ARGV[2] ~= '' then
  redis.call('SET', difficulty, ARGV[2])
end
