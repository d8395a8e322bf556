-- A new guest, who is forgotten unless they move.
local name, token_field, now, keep_ms = unpack(ARGV)
redis.call('HSET', KEYS[1], 'name', name, token_field, now)
redis.call('PEXPIRE', KEYS[1], keep_ms)
