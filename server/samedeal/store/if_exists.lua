-- Runs the command in ARGV on KEYS[2], unless KEYS[1] has gone: what is deleted must not come back.
if redis.call('EXISTS', KEYS[1]) == 1 then
  return redis.call(ARGV[1], KEYS[2], unpack(ARGV, 2))
end
