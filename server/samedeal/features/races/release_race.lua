-- Forgets a race that the database has. For ARGV[1] ms the hash still holds who is looking at it.
local race, due = unpack(KEYS)
for _, field in ipairs(redis.call('HKEYS', race)) do
  if not (field == 'version' or field:match('^here:')) then
    redis.call('HDEL', race, field)
  end
end
redis.call('PEXPIRE', race, ARGV[1])
redis.call('ZREM', due, ARGV[2])
