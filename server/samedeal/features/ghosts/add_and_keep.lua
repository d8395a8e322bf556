-- Adds to a sorted set. Only a new member starts the set's retention again.
local score, member, keep_ms = unpack(ARGV)
if redis.call('ZADD', KEYS[1], score, member) == 1 then
  redis.call('PEXPIRE', KEYS[1], keep_ms)
end
