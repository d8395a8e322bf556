-- Replaces an entry if it is still the one that was read, where an empty one stands for none.
-- ARGV: player, read, written, the event's revision (or '' for any), the most entries, then the removed players.
-- Returns 1, or 0 if something has changed, or -1 if the event is full.
local event, results, entries, present = unpack(KEYS)
local player, read, written, revision, most = unpack(ARGV, 1, 5)

if (redis.call('HGET', entries, player) or '') ~= read or (revision ~= '' and redis.call('HGET', event, 'revision') ~= revision) then
  return 0
end
if written == '' then
  redis.call('HDEL', entries, player)
  redis.call('HDEL', results, 'scores:' .. player)
  redis.call('ZREM', present, player)
  for _, field in ipairs(redis.call('HKEYS', event)) do
    if field:sub(-#player - 1) == ':' .. player then
      redis.call('HDEL', event, field)
    end
  end
elseif read == '' then
  local count = redis.call('HLEN', entries)
  for i = 6, #ARGV do
    count = count - redis.call('HEXISTS', entries, ARGV[i])
  end
  if count >= tonumber(most) then
    return -1
  end
end
if written ~= '' then
  redis.call('HSET', entries, player, written)
end
redis.call('HINCRBY', results, 'version', 1)
for _, key in ipairs({ results, entries }) do
  redis.call('PEXPIRE', key, redis.call('PTTL', event), 'NX')
end
if redis.call('EXISTS', event) == 1 then
  redis.call('HINCRBY', event, 'version', 1)
  redis.call('SPUBLISH', event, 'changed')
end
return 1
