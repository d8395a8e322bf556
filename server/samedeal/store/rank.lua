-- Writes rows into a ranking. KEYS: its hash, and then its sorted sets.
-- ARGV: a builder's token or '', the state to leave or '', a new lifetime in ms or '', and then for each
-- row its member, its value and its score in each set. An empty value or score takes the member out.
-- Returns 0 if the ranking is not there, or is no longer the one that the builder began.
local index, token, new_state, keep_ms = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local state = redis.call('HGET', index, '.state')
if token == '' and #ARGV > 3 then
  redis.call('SPUBLISH', KEYS[2], 'changed')
end
if not state or (token ~= '' and token ~= state) then
  return 0
end

for at = 4, #ARGV, #KEYS + 1 do
  local member, value, is_news = ARGV[at], ARGV[at + 1], true
  if token ~= '' then -- A builder may have read its rows before a change, so it overwrites nothing.
    is_news = redis.call('HSETNX', index, member, value) == 1
  elseif value == '' and state == 'ready' then
    redis.call('HDEL', index, member)
  else
    redis.call('HSET', index, member, value)
  end
  for set = 2, is_news and #KEYS or 0 do
    if ARGV[at + set] == '' then
      redis.call('ZREM', KEYS[set], member)
    else
      redis.call('ZADD', KEYS[set], ARGV[at + set], member)
    end
  end
end

if new_state ~= '' then
  redis.call('HSET', index, '.state', new_state)
end
if keep_ms ~= '' then
  redis.call('PEXPIRE', index, keep_ms)
end
local expires_at = string.format('%d', redis.call('PEXPIRETIME', index))
for set = 2, #KEYS do
  redis.call('PEXPIREAT', KEYS[set], expires_at)
end
return 1
