-- Adds a game to a player's field of a deal's locks, or with no retention takes it out.
local locks, player, game, keep_ms = KEYS[1], unpack(ARGV)
local games = keep_ms == '' and {} or { game }
for other in string.gmatch(redis.call('HGET', locks, player) or '', '%S+') do
  if other ~= game then
    games[#games + 1] = other
  end
end
if #games == 0 then
  redis.call('HDEL', locks, player)
else
  redis.call('HSET', locks, player, table.concat(games, ' '))
end
if keep_ms ~= '' then
  redis.call('PEXPIRE', locks, keep_ms)
end
