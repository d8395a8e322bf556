-- Trades a device link for a token, once.
local link, token_field, now = unpack(ARGV)
if redis.call('HGET', KEYS[1], 'link') ~= link then
  return 0
end
redis.call('HDEL', KEYS[1], 'link', 'link_until')
redis.call('HSET', KEYS[1], token_field, now)
return 1
