-- The waiting lobby whose rating is nearest, within reach. If there is none, the caller's own joins the queue.
local queue, rating, reach, own = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
local lobbies = redis.call('ZRANGE', queue, rating - reach, rating + reach, 'BYSCORE', 'WITHSCORES')
local nearest, least = false, math.huge
for i = 1, #lobbies, 2 do
  local gap = math.abs(lobbies[i + 1] - rating)
  if lobbies[i] ~= own and gap < least then
    nearest, least = lobbies[i], gap
  end
end
if not nearest and own ~= '' then
  redis.call('ZADD', queue, rating, own)
end
return nearest
