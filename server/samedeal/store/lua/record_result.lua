-- Puts a player's result on a board, once.
local board, games = unpack(KEYS)
local player, score, game = unpack(ARGV)

if redis.call('HSETNX', games, player, game) == 0 then
  return 0
end
redis.call('ZADD', board, score, player)
redis.call('SPUBLISH', board, 'changed')
return 1
