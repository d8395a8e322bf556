-- Notes that a player's attempt has ended, and lists it with its score, or with none takes it off.
-- A win also has a score by moves.
local board, games, moves_board = unpack(KEYS)
local player, score, game, moves_score = unpack(ARGV)

redis.call('HSETNX', games, player, game)
local changed = score == '' and redis.call('ZREM', board, player) or redis.call('ZADD', board, 'NX', score, player)
if score == '' then
  redis.call('ZREM', moves_board, player)
elseif moves_score ~= '' then
  redis.call('ZADD', moves_board, 'NX', moves_score, player)
end
redis.call('SPUBLISH', board, 'changed')
return changed
