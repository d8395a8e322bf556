-- Writes a race, if it is still at the revision that was read. Revision 0 makes a new one.
local race, due = unpack(KEYS)
local revision, record, status, keep_ms, due_at, task = unpack(ARGV)

if (redis.call('HGET', race, 'revision') or '0') ~= revision then
  return 0
end
redis.call('HSET', race, 'race', record, 'status', status, 'revision', revision + 1)
redis.call('HINCRBY', race, 'version', 1)
redis.call('PEXPIRE', race, keep_ms)
if due_at == '' then
  redis.call('ZREM', due, task)
else
  redis.call('ZADD', due, due_at, task)
end
redis.call('SPUBLISH', race, 'changed')
return 1
