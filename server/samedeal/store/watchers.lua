-- Renews one node's count of watchers, and publishes the sum over all nodes.
local counts, channel = unpack(KEYS)
local node, count, now, lease = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])

redis.call('HSET', counts, node, count .. ' ' .. ARGV[3])
redis.call('PEXPIRE', counts, lease)
local fields, total = redis.call('HGETALL', counts), 0
for i = 1, #fields, 2 do
  local watchers, at = string.match(fields[i + 1], '(%d+) (%d+)')
  if tonumber(at) < now - lease then
    redis.call('HDEL', counts, fields[i])
  else
    total = total + watchers
  end
end
redis.call('SPUBLISH', channel, 'watchers ' .. total)
