-- One consistent page of a board. Lower scores rank higher, and equal scores share a rank.
-- ARGV: the viewer, offset (-1 centres the page on the viewer), limit, then the histogram's upper edges.
local board, games = unpack(KEYS)
local viewer, offset, limit = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local function better_than(score)
  return redis.call('ZCOUNT', board, '-inf', '(' .. score)
end
local function row(player, score, rank)
  return { player, score, rank, redis.call('HGET', games, player) }
end

local my_score = redis.call('ZSCORE', board, viewer)
if offset < 0 then
  offset = my_score and math.max(0, redis.call('ZRANK', board, viewer) - math.floor(limit / 2)) or 0
end

local rows, rank = {}, 0
local page = redis.call('ZRANGE', board, string.format('%d', offset), string.format('%d', offset + limit - 1), 'WITHSCORES')
for i = 1, #page, 2 do
  if i == 1 then
    rank = better_than(page[2]) + 1
  elseif page[i + 1] ~= page[i - 1] then
    rank = offset + #rows + 1
  end
  rows[#rows + 1] = row(page[i], page[i + 1], rank)
end

local below_edges = {}
for i = 4, #ARGV do
  below_edges[i - 3] = better_than(ARGV[i])
end
local me = my_score and row(viewer, my_score, better_than(my_score) + 1) or {}
return { redis.call('ZCARD', board), offset, rows, me, below_edges }
