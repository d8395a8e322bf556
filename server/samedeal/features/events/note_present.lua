-- Notes when entrants were last connected. ARGV: now, how long that is kept in ms, then the players.
local present, entries = unpack(KEYS)
for i = 3, #ARGV do
  if redis.call('HEXISTS', entries, ARGV[i]) == 1 then
    redis.call('ZADD', present, ARGV[1], ARGV[i])
  end
end
redis.call('PEXPIRE', present, ARGV[2])
