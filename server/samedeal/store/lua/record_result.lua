-- Puts a player's result on a board, once.
local board, games = unpack(KEYS)
local player, score, game = unpack(ARGV)

redis.call('HSETNX', games, player, game)
local added = redis.call('ZADD', board, 'NX', score, player)
if added == 1 then
  redis.call('SPUBLISH', board, 'changed')
end
return added
