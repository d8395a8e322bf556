-- A guest who has expired meanwhile must not come back as a name without a token.
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HSET', KEYS[1], 'name', ARGV[1])
end
