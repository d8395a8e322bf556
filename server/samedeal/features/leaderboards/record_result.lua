-- Notes that a player's attempt has ended, and lists it with its score, or with none takes it off.
local board, games = unpack(KEYS)
local player, score, game = unpack(ARGV)

redis.call('HSETNX', games, player, game)
local changed = score == '' and redis.call('ZREM', board, player) or redis.call('ZADD', board, 'NX', score, player)
redis.call('SPUBLISH', board, 'changed')
return changed
