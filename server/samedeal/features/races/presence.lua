-- Renews one node's list of the players connected to a race, and lets other nodes' lapsed leases go.
-- ARGV: node, now, lease in ms, a lobby's retention and a past race's in ms, then the players.
local race, node, now, lease = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local fields = redis.call('HGETALL', race)
local forget_after = 600000 -- or everyone who ever looked in would stay in the hash
local status = redis.call('HGET', race, 'status')
local here, changed = {}, 0
for i = 6, #ARGV do
  local field = 'here:' .. ARGV[i] .. ':' .. node
  here[field] = true
  changed = changed + redis.call('HSET', race, field, ARGV[2])
end
for i = 1, #fields, 2 do
  local player, holder = string.match(fields[i], '^here:(.+):(.+)$')
  local is_lapsed = player and holder ~= node and tonumber(fields[i + 1]) < now - lease
  if player and not here[fields[i]] and (holder == node or is_lapsed) then
    redis.call('HDEL', race, fields[i])
    redis.call('HSET', race, 'away:' .. player, is_lapsed and fields[i + 1] or ARGV[2])
    changed = changed + 1
  elseif status ~= 'running' and fields[i]:sub(1, 5) == 'away:'
    and tonumber(redis.call('HGET', race, fields[i])) < now - forget_after then
    redis.call('HDEL', race, fields[i])
  end
end

if not status then -- The database has the race. The time is higher than any version that it has had.
  redis.call('HSETNX', race, 'version', ARGV[2])
  redis.call('PEXPIRE', race, ARGV[5])
elseif #ARGV > 5 and status == 'lobby' then
  redis.call('PEXPIRE', race, ARGV[4])
end
if changed > 0 then
  redis.call('HINCRBY', race, 'version', 1)
  redis.call('SPUBLISH', race, 'changed')
end
